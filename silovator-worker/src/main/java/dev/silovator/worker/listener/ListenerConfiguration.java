package dev.silovator.worker.listener;

import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The beans that deliver changes to listeners. */
@Configuration(proxyBeanMethods = false)
@Import({
  ListenerRegistry.class,
  ListenerQueue.class,
  ListenerInvoker.class,
  ListenerSupervisor.class
})
public final class ListenerConfiguration {}
