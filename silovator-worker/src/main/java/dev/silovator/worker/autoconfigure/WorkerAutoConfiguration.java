package dev.silovator.worker.autoconfigure;

import dev.silovator.autoconfigure.SiloAutoConfiguration;
import dev.silovator.broker.Broker;
import dev.silovator.definition.Definitions;
import dev.silovator.read.Presence;
import dev.silovator.store.Checkpoints;
import dev.silovator.worker.WorkerProperties;
import dev.silovator.worker.job.JobConfiguration;
import dev.silovator.worker.listener.ListenerConfiguration;
import dev.silovator.worker.match.CommitWaiter;
import dev.silovator.worker.match.Matcher;
import dev.silovator.worker.match.Parts;
import dev.silovator.worker.match.SetAside;
import dev.silovator.worker.regenerate.Generator;
import dev.silovator.worker.regenerate.Regenerators;
import dev.silovator.worker.status.BacklogMonitor;
import dev.silovator.worker.status.Gauges;
import dev.silovator.worker.status.Inspector;
import dev.silovator.worker.status.Stages;
import dev.silovator.worker.status.Survey;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** The matcher, the regenerators and the jobs. */
@AutoConfiguration(after = SiloAutoConfiguration.class)
@ConditionalOnBooleanProperty(
    name = {"silo.enabled", "silo.worker.enabled"},
    matchIfMissing = true)
@EnableConfigurationProperties(WorkerProperties.class)
@Import({
  Generator.class,
  JobConfiguration.class,
  ListenerConfiguration.class,
  SetAside.class,
  CommitWaiter.class,
  BacklogMonitor.class,
  Parts.class,
  Matcher.class,
  Stages.class,
  Survey.class,
  Inspector.class,
  Gauges.class,
  ConsoleConfiguration.class
})
public final class WorkerAutoConfiguration {

  @Bean(destroyMethod = "shutdown")
  Regenerators siloRegenerators(
      Definitions definitions,
      Generator generator,
      Checkpoints checkpoints,
      Broker broker,
      Presence presence,
      WorkerProperties settings) {
    presence.asWorker();
    return new Regenerators(definitions, generator, checkpoints, broker, settings);
  }
}
