package dev.silovator.autoconfigure;

import dev.silovator.broker.Announcer;
import dev.silovator.broker.Broker;
import dev.silovator.definition.Definitions;
import dev.silovator.health.CapabilityCheck;
import dev.silovator.health.CheckpointMonitor;
import dev.silovator.loop.ProblemSource;
import dev.silovator.mysql.Pools;
import dev.silovator.publish.Publisher;
import dev.silovator.read.Counts;
import dev.silovator.read.Presence;
import dev.silovator.settings.Release;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Members;
import dev.silovator.store.Shapes;
import dev.silovator.store.Store;
import java.util.Map;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** The store, the broker, the publisher and health. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty(name = "silo.enabled", matchIfMissing = true)
class PipelineConfiguration {
  @Bean
  @ConditionalOnMissingBean
  Store siloStore(SiloProperties settings, Environment environment, ListableBeanFactory beans) {
    return new Servers(settings, environment, beans).store();
  }

  @Bean
  @ConditionalOnMissingBean
  Broker siloBroker(SiloProperties settings, Environment environment, ListableBeanFactory beans) {
    return new Servers(settings, environment, beans).broker();
  }

  @Bean
  Checkpoints siloCheckpoints(Store store, Pools pools) {
    return new Checkpoints(store, pools);
  }

  @Bean
  Shapes siloShapes(Store store) {
    return new Shapes(store);
  }

  @Bean
  Members siloMembers(Store store) {
    return new Members(store);
  }

  @Bean
  @ConditionalOnBooleanProperty(name = "silo.publish", matchIfMissing = true)
  Publisher siloPublisher(Pools pools, Checkpoints checkpoints, Broker broker) {
    return new Publisher(pools, checkpoints, broker);
  }

  @Bean
  CapabilityCheck siloStoreCapabilityCheck(Store store) {
    return CapabilityCheck.forStore(store);
  }

  @Bean
  CapabilityCheck siloBrokerCapabilityCheck(Broker broker) {
    return CapabilityCheck.forBroker(broker);
  }

  @Bean
  CheckpointMonitor siloCheckpointMonitor(Pools pools, Checkpoints checkpoints, Broker broker) {
    return new CheckpointMonitor(pools, checkpoints, broker.names());
  }

  @Bean
  Announcer siloAnnouncer(Broker broker) {
    return new Announcer(broker);
  }

  @Bean
  Presence siloPresence(
      Members members,
      Definitions definitions,
      Counts counts,
      ObjectProvider<ProblemSource> sources,
      SiloProperties settings) {
    return new Presence(
        Release.of(settings),
        members,
        definitions,
        counts,
        () -> ProblemSource.collectProblems(sources));
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBooleanProperty(name = "silo.enabled", matchIfMissing = true)
  @ConditionalOnClass(HealthIndicator.class)
  static class Healthy {

    /** Spring Boot leaves a status that it does not know out of the application's own. */
    @Bean
    HealthIndicator siloHealthIndicator(ObjectProvider<ProblemSource> sources) {
      return () -> {
        Map<String, String> problems = ProblemSource.collectProblems(sources);
        return (problems.isEmpty() ? Health.up() : Health.status("DEGRADED"))
            .withDetails(problems)
            .build();
      };
    }
  }
}
