package dev.silovator.worker.listener;

import dev.silovator.SiloListener;
import java.lang.reflect.Method;

/** One method with {@link SiloListener}, on one bean. */
record ListenerMethod(String beanName, Method method, SiloListener annotation) {
  /** Returns the name of its queue. */
  String getName() {
    return beanName + "." + method.getName() + "(" + annotation.of().getSimpleName() + ")";
  }
}
