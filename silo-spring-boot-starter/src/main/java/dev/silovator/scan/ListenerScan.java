package dev.silovator.scan;

import dev.silovator.SiloListener;
import dev.silovator.scan.Observations.SiloCall;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.util.ClassUtils;

/** Finds the silos whose documents a {@link SiloListener} method regenerates or removes. */
final class ListenerScan {
  private final Interpreter interpreter;

  /** Evaluates the listeners that are beans. */
  ListenerScan(Interpreter interpreter) {
    this.interpreter = interpreter;
    for (String name : interpreter.beans.findNames(Object.class)) {
      Class<?> type = interpreter.beans.getTargetClass(name);
      if (interpreter.code.contains(type)) {
        evaluateListeners(type, interpreter.beans.getValue(name));
      }
    }
  }

  /** Evaluates the listeners in {@code packages}, which may be beans only in the worker. */
  void addClassPathListeners(Collection<String> packages, ClassLoader loader) {
    ClassPathScanningCandidateComponentProvider provider =
        new ClassPathScanningCandidateComponentProvider(false) {
          // Overriding this method skips the evaluation of @Conditional and @Profile.
          @Override
          protected boolean isCandidateComponent(MetadataReader reader) {
            return reader.getAnnotationMetadata().hasAnnotatedMethods(SiloListener.class.getName());
          }

          @Override
          protected boolean isCandidateComponent(AnnotatedBeanDefinition definition) {
            return true;
          }
        };
    provider.setResourceLoader(new DefaultResourceLoader(loader));
    Set<String> classNames = new LinkedHashSet<>();
    for (String name : packages) {
      provider
          .findCandidateComponents(name)
          .forEach(found -> classNames.add(Objects.requireNonNull(found.getBeanClassName())));
    }
    for (String className : classNames) {
      Class<?> type = ClassUtils.resolveClassName(className, loader);
      if (interpreter.beans.findNames(type).isEmpty()) {
        evaluateListeners(type, new Value.Declared(type));
      }
    }
  }

  /** A call on a silo that the scan cannot identify counts for every silo. */
  boolean isRegenerated(String siloName) {
    for (SiloCall call : interpreter.observations.siloCalls.keySet()) {
      if (call.isWrite() && (call.siloName() == null || siloName.equals(call.siloName()))) {
        return true;
      }
    }
    return false;
  }

  private void evaluateListeners(Class<?> type, Value receiver) {
    for (Class<?> supertype : interpreter.code.getSupertypes(type)) {
      if (interpreter.code.contains(supertype)) {
        for (Executable method : interpreter.code.listMethods(supertype)) {
          if (method instanceof Method
              && AnnotatedElementUtils.hasAnnotation(method, SiloListener.class)) {
            interpreter.dispatcher.dispatch(Call.of(method, receiver, CallSite.ENTRY));
          }
        }
      }
    }
  }
}
