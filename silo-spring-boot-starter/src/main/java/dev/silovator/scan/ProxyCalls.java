package dev.silovator.scan;

import dev.silovator.scan.Finding.Kind;
import dev.silovator.scan.Value.Declared;
import dev.silovator.scan.Value.Instance;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import org.aopalliance.aop.Advice;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.AfterReturningAdvice;
import org.springframework.aop.MethodBeforeAdvice;
import org.springframework.aop.Pointcut;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.TargetSource;
import org.springframework.aop.aspectj.AbstractAspectJAdvice;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.interceptor.AsyncExecutionInterceptor;
import org.springframework.aop.target.AbstractBeanFactoryBasedTargetSource;
import org.springframework.aop.target.SingletonTargetSource;
import org.springframework.data.repository.Repository;

/** Evaluates a call on a proxy: its advice, and then its target or its repository fragment. */
record ProxyCalls(Interpreter interpreter) {

  Set<Value> evaluate(Instance proxy, Call call) {
    Dispatcher dispatcher = interpreter.dispatcher;
    if (!(proxy.object() instanceof Advised advised)) {
      InvocationHandler handler = Proxy.getInvocationHandler(proxy.object());
      evaluateCallback(handler, InvocationHandler.class, call.site());
      if (interpreter.code.isSqlClient(handler.getClass())) {
        return new LibraryCalls(interpreter).evaluateQuery(call.owner(), null, call);
      }
      return dispatcher.callMethodOf(proxy.type(), call);
    }
    Class<?> targetClass = advised.getTargetClass();
    Executable method = interpreter.code.findMethod(proxy.type(), call.name(), call.type());
    if (targetClass != null && dispatcher.isExempt(targetClass, call)) {
      return Value.ofType(call.getReturnType());
    }
    if (method instanceof Method advisedMethod) {
      for (Advisor advisor : advised.getAdvisors()) {
        evaluateAdvisor(advisor, advisedMethod, targetClass, call);
      }
    }
    TargetSource targetSource = advised.getTargetSource();
    if (targetSource instanceof AbstractBeanFactoryBasedTargetSource scoped) {
      return dispatcher.dispatchOnBean(scoped.getTargetBeanName(), call);
    }
    Object target =
        targetSource instanceof SingletonTargetSource singleton ? singleton.getTarget() : null;
    if (proxy.object() instanceof Repository<?, ?> && !(target instanceof Advised)) {
      return evaluateRepositoryCall(proxy, target, method, call);
    }
    if (target != null && call.owner().isInstance(target)) {
      return dispatcher.dispatchOn(new Instance(target, proxy.source()), call);
    }
    // A @Lazy injection point has a target class but no target; an HTTP interface has neither.
    return targetClass != null && target == null && !interpreter.beans.isBean(proxy.object())
        ? dispatcher.dispatchOn(new Declared(targetClass), call)
        : dispatcher.callMethodOf(proxy.type(), call);
  }

  private Set<Value> evaluateRepositoryCall(
      Instance proxy, @Nullable Object target, @Nullable Executable method, Call call) {
    Dispatcher dispatcher = interpreter.dispatcher;
    Set<Value> results = dispatcher.callMethodOf(proxy.type(), call);
    if (interpreter.code.getGraph(method) != null) {
      return results;
    }
    for (Class<?> repositoryType : interpreter.code.getSupertypes(proxy.type())) {
      if (repositoryType.isInterface() && interpreter.code.contains(repositoryType)) {
        for (String name : interpreter.beans.findFragmentNames(repositoryType)) {
          Class<?> fragment = interpreter.beans.getTargetClass(name);
          if (interpreter.code.findMethod(fragment, call.name(), call.type()) != null) {
            results = Value.unite(results, dispatcher.dispatchOnBean(name, call));
          }
        }
      }
    }
    // The target is the store's base class, or the application's subclass of it.
    return target == null
        ? results
        : Value.unite(
            results,
            dispatcher.callMethodOf(
                target.getClass(), call.withReceiver(new Instance(target, null))));
  }

  private void evaluateAdvisor(
      Advisor advisor, Method method, @Nullable Class<?> targetClass, Call call) {
    Advice advice = advisor.getAdvice();
    boolean isAsync = advice instanceof AsyncExecutionInterceptor;
    boolean isSecurity = advice.getClass().getName().startsWith("org.springframework.security.");
    if (!(isAsync
            || isSecurity
            || advice instanceof AbstractAspectJAdvice
            || interpreter.code.contains(advice.getClass()))
        || !matches(advisor, method, targetClass == null ? call.owner() : targetClass)) {
      return;
    }
    if (isAsync) {
      interpreter.observations.addFinding(Kind.THREAD, "@Async " + call.describe(), call.site());
    } else if (isSecurity) {
      interpreter.observations.addFinding(
          Kind.CALLER_CONTEXT, "method security on " + call.describe(), call.site());
    } else if (advice instanceof AbstractAspectJAdvice aspect) {
      if (!aspect.getClass().getSimpleName().contains("Throwing")) {
        Method adviceMethod = aspect.getAspectJAdviceMethod();
        interpreter.dispatcher.dispatch(
            Call.of(adviceMethod, new Declared(adviceMethod.getDeclaringClass()), call.site()));
      }
    } else {
      evaluateCallback(advice, MethodInterceptor.class, call.site());
      evaluateCallback(advice, MethodBeforeAdvice.class, call.site());
      evaluateCallback(advice, AfterReturningAdvice.class, call.site());
    }
  }

  private void evaluateCallback(Object callback, Class<?> callbackType, CallSite site) {
    if (callbackType.isInstance(callback) && interpreter.code.contains(callback.getClass())) {
      new LibraryCalls(interpreter)
          .evaluateCallback(new Instance(callback, null), callbackType, Set.of(), site);
    }
  }

  private static boolean matches(Advisor advisor, Method method, Class<?> targetClass) {
    if (!(advisor instanceof PointcutAdvisor pointcutAdvisor)) {
      return true;
    }
    Pointcut pointcut = pointcutAdvisor.getPointcut();
    return pointcut.getClassFilter().matches(targetClass)
        && pointcut.getMethodMatcher().matches(method, targetClass);
  }
}
