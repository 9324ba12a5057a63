package dev.silovator.scan;

import dev.silovator.scan.Value.Instance;
import jakarta.persistence.EntityManagerFactory;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;
import org.springframework.util.function.SingletonSupplier;

/**
 * Scans the bytecode that an object's methods can reach in the application's code. Use it from one
 * thread, once the singletons exist; it retains the classes that it has parsed.
 */
public final class CodeScanner {
  private final List<String> applicationPackages;
  private final ApplicationCode code;
  private final SingletonSupplier<Interpreter> prototype;

  /** Code in {@code applicationPackages} is scanned even if it has the prefix of a library. */
  public CodeScanner(
      ConfigurableListableBeanFactory beanFactory,
      Supplier<EntityManagerFactory> entityManagerFactory,
      Collection<String> applicationPackages) {
    this.applicationPackages = List.copyOf(applicationPackages);
    this.code = new ApplicationCode(applicationPackages);
    this.prototype =
        SingletonSupplier.of(() -> {
          BeanIndex beans = new BeanIndex(beanFactory);
          return new Interpreter(
              code,
              beans,
              new EntityModel(entityManagerFactory.get()),
              new Diagnostics(code, beans));
        });
  }

  /**
   * Scans the instance methods of {@code object} that match {@code filter}, including inherited and
   * non-public ones. The object can be a Spring proxy or a lambda.
   */
  public ScanResult scan(Object object, Predicate<Method> filter) {
    Interpreter interpreter = createInterpreter();
    Instance receiver = new Instance(object, null);
    for (Class<?> type : code.getSupertypes(object.getClass())) {
      for (Executable executable : code.listMethods(type)) {
        if (executable instanceof Method method
            && !Modifier.isStatic(method.getModifiers())
            && filter.test(method)) {
          interpreter.dispatcher.dispatch(Call.of(method, receiver, CallSite.ENTRY));
        }
      }
    }
    return new ScanResult(
        interpreter.collectFindings(), Set.copyOf(interpreter.observations.libraryCalls));
  }

  /** Returns whether {@code type} is scanned, as opposed to being part of the JDK or a library. */
  public boolean isApplicationCode(Class<?> type) {
    return code.contains(type);
  }

  List<String> getApplicationPackages() {
    return applicationPackages;
  }

  List<Object> findBeans(Class<?> type) {
    return prototype.obtain().beans.findBeans(ResolvableType.forClass(type));
  }

  Interpreter createInterpreter() {
    return prototype.obtain().createSibling();
  }
}
