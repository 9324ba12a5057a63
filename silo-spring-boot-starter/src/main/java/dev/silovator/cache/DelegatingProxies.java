package dev.silovator.cache;

import static net.bytebuddy.matcher.ElementMatchers.isEquals;
import static net.bytebuddy.matcher.ElementMatchers.isHashCode;
import static net.bytebuddy.matcher.ElementMatchers.isPublic;
import static net.bytebuddy.matcher.ElementMatchers.not;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.dynamic.scaffold.subclass.ConstructorStrategy;
import net.bytebuddy.implementation.InvocationHandlerAdapter;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Creates proxies that are instances of their target's class. Spring's class proxies would not do:
 * their fields are null, and {@code getName} and {@code getNativeCache} of its caches are final.
 */
final class DelegatingProxies {
  private static final String HANDLER_FIELD = "$handler";
  private static final SpringObjenesis OBJENESIS = new SpringObjenesis();
  private static final ClassValue<Class<?>> SUBCLASSES =
      new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> type) {
          return generateSubclass(type);
        }
      };

  private DelegatingProxies() {}

  static boolean canSubclass(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers()) && !type.isSealed();
  }

  /**
   * Returns a proxy that passes public methods to {@code handler}. Other methods, and final ones,
   * see a shallow copy of the target's fields. That of a final class implements only its
   * interfaces.
   */
  static Object createProxy(Object target, InvocationHandler handler) {
    Class<?> type = target.getClass();
    if (!canSubclass(type)) {
      ProxyFactory factory = new ProxyFactory(target);
      factory.addAdvice(
          (MethodInterceptor)
              call -> handler.invoke(target, call.getMethod(), call.getArguments()));
      return factory.getProxy();
    }
    Class<?> subclass = getSubclass(type);
    Object proxy = OBJENESIS.newInstance(subclass);
    ReflectionUtils.doWithFields(
        type,
        field -> {
          ReflectionUtils.makeAccessible(field);
          field.set(proxy, field.get(target));
        },
        field -> !Modifier.isStatic(field.getModifiers()));
    new DirectFieldAccessor(proxy).setPropertyValue(HANDLER_FIELD, handler);
    return proxy;
  }

  /** Synchronized because a class loader refuses a second class of one name. */
  private static synchronized Class<?> getSubclass(Class<?> type) {
    return SUBCLASSES.get(type);
  }

  private static Class<?> generateSubclass(Class<?> type) {
    try {
      MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      return new ByteBuddy()
          .subclass(type, ConstructorStrategy.Default.NO_CONSTRUCTORS)
          .name(type.getName() + ClassUtils.CGLIB_CLASS_SEPARATOR + "CacheBypass")
          .defineField(HANDLER_FIELD, InvocationHandler.class, Visibility.PRIVATE)
          .method(isPublic().and(not(isEquals().or(isHashCode()))))
          .intercept(InvocationHandlerAdapter.toField(HANDLER_FIELD))
          .make()
          .load(type.getClassLoader(), ClassLoadingStrategy.UsingLookup.of(lookup))
          .getLoaded();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Could not subclass " + type.getName(), e);
    }
  }
}
