package dev.silovator.worker.listener;

import dev.silovator.RowChange;
import dev.silovator.SiloListener;
import dev.silovator.settings.Misconfigured;
import jakarta.persistence.Entity;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;

/** Finds and validates the application's listener methods. */
final class ListenerRegistry implements SmartInitializingSingleton {
  private final ListableBeanFactory beans;
  private volatile List<ListenerMethod> listeners = List.of();

  ListenerRegistry(ListableBeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public void afterSingletonsInstantiated() {
    List<ListenerMethod> found = new ArrayList<>();
    MethodIntrospector.MetadataLookup<SiloListener> lookup =
        method -> AnnotatedElementUtils.findMergedAnnotation(method, SiloListener.class);
    for (String beanName : beans.getBeanNamesForType(Object.class, false, false)) {
      Class<?> type = beans.getType(beanName);
      if (type != null && !type.getName().startsWith("org.springframework.")) {
        MethodIntrospector.selectMethods(type, lookup)
            .forEach((method, annotation) -> {
              validate(method, annotation);
              found.add(new ListenerMethod(beanName, method, annotation));
            });
      }
    }
    listeners = List.copyOf(found);
  }

  List<ListenerMethod> getListeners() {
    return listeners;
  }

  private static void validate(Method method, SiloListener annotation) {
    String name = method.getDeclaringClass().getName() + "." + method.getName();
    if (!List.of(method.getParameterTypes()).equals(List.of(RowChange.class))) {
      throw new Misconfigured("The listener " + name + " must take one RowChange.");
    }
    if (!annotation.of().isAnnotationPresent(Entity.class)) {
      throw new Misconfigured("The listener " + name + " must name an @Entity with of.");
    }
  }
}
