package dev.silovator.autoconfigure;

import static java.util.Objects.requireNonNull;

import dev.silovator.build.Snapshots;
import dev.silovator.mysql.WriteObserver;
import java.lang.reflect.Modifier;
import java.sql.Connection;
import java.time.Clock;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Wraps the application's data sources and clocks, so that builds and commits can be seen. */
final class Interceptors implements BeanPostProcessor {
  final Snapshots snapshots = new Snapshots();
  final WriteObserver writes = new WriteObserver();

  private final ConfigurableListableBeanFactory beans;
  private final Set<Object> watched =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  Interceptors(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  boolean sees(DataSource dataSource) {
    return watched.contains(dataSource);
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof DataSource) {
      ProxyFactory proxy = new ProxyFactory(bean);
      // A subclass, so that code that injects its pool by class still finds it.
      proxy.setProxyTargetClass(!Modifier.isFinal(bean.getClass().getModifiers()));
      proxy.addAdvice((MethodInterceptor) this::intercept);
      Object wrapped = proxy.getProxy();
      watched.add(wrapped);
      return wrapped;
    }
    // A clock that is declared by a type of its own may be injected by that type.
    if (bean instanceof Clock clock
        && beans.containsBeanDefinition(name)
        && beans.getMergedBeanDefinition(name).getResolvableType().toClass() == Clock.class) {
      return snapshots.track(clock);
    }
    return bean;
  }

  private @Nullable Object intercept(MethodInvocation call) throws Throwable {
    if (!call.getMethod().getName().equals("getConnection")) {
      return call.proceed();
    }
    Connection diverted = snapshots.divert(((ProxyMethodInvocation) call).getProxy());
    return diverted != null
        ? diverted
        : writes.observe((Connection) requireNonNull(call.proceed()));
  }
}
