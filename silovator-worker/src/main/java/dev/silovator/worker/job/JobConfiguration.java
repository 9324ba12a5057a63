package dev.silovator.worker.job;

import dev.silovator.store.ServerClock;
import dev.silovator.store.Store;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The beans that run jobs. */
@Configuration(proxyBeanMethods = false)
@Import({
  JobRecords.class,
  Jobs.class,
  Routine.class,
  Drain.class,
  Replay.class,
  Auditor.class,
  Releases.class,
  Steps.class,
  Pruning.class,
  Runners.Parts.class,
  Runners.class,
  HotKeyAuditor.class
})
public final class JobConfiguration {
  @Bean
  ServerClock siloServerClock(Store store) {
    return ServerClock.forStore(store);
  }
}
