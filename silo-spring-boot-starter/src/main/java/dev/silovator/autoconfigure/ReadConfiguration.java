package dev.silovator.autoconfigure;

import dev.silovator.SiloTenants;
import dev.silovator.broker.Announcer;
import dev.silovator.broker.Broker;
import dev.silovator.build.Builder;
import dev.silovator.build.Model;
import dev.silovator.definition.Definitions;
import dev.silovator.mysql.Pools;
import dev.silovator.read.Callers;
import dev.silovator.read.Counts;
import dev.silovator.read.Feed;
import dev.silovator.read.Freshness;
import dev.silovator.read.Positions;
import dev.silovator.read.ReadProblems;
import dev.silovator.read.TieredSilos;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Store;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The read path. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty(name = "silo.enabled", matchIfMissing = true)
class ReadConfiguration {
  @Bean
  Freshness siloFreshness(Checkpoints checkpoints) {
    return new Freshness(checkpoints);
  }

  @Bean
  Positions siloPositions(
      Pools pools, Definitions definitions, SiloProperties settings, Freshness freshness) {
    return new Positions(pools, definitions, settings, freshness::distrust);
  }

  @Bean
  Callers siloCallers(Interceptors interceptors, Positions positions) {
    return new Callers(interceptors.writes, positions);
  }

  @Bean
  Counts siloCounts(Definitions definitions) {
    return new Counts(definitions);
  }

  @Bean
  TieredSilos.Parts siloParts(
      Store store,
      Builder builder,
      Model model,
      Interceptors interceptors,
      Freshness freshness,
      Positions positions,
      Callers callers,
      Announcer announcer) {
    return new TieredSilos.Parts(
        store, builder, model, interceptors.snapshots, freshness, positions, callers, announcer);
  }

  @Bean
  ReadProblems siloReadProblems(Freshness freshness) {
    return new ReadProblems(freshness);
  }

  @Bean
  TieredSilos tieredSilos(
      Definitions definitions,
      TieredSilos.Parts parts,
      Counts counts,
      ReadProblems problems,
      ObjectProvider<SiloTenants> tenants,
      SiloProperties settings) {
    return new TieredSilos(
        definitions, parts, counts, problems, tenants.getIfAvailable(), settings);
  }

  @Bean
  Feed siloFeed(Broker broker, TieredSilos silos) {
    return new Feed(broker, silos);
  }
}
