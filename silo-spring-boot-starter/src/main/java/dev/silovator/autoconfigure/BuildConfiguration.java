package dev.silovator.autoconfigure;

import dev.silovator.SiloTenants;
import dev.silovator.build.Analysers;
import dev.silovator.build.Builder;
import dev.silovator.build.Contexts;
import dev.silovator.build.Keys;
import dev.silovator.build.Model;
import dev.silovator.build.Sessions;
import dev.silovator.build.SnapshotOpener;
import dev.silovator.build.TableLockMonitor;
import dev.silovator.capture.ServerRequirements;
import dev.silovator.definition.Definitions;
import dev.silovator.mysql.DataSourceGraph;
import dev.silovator.mysql.Pools;
import dev.silovator.scan.CodeScanner;
import dev.silovator.session.ApplicationSessions;
import dev.silovator.session.BuildSessionFactory;
import dev.silovator.session.TenancyDetector;
import dev.silovator.settings.Misconfigured;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Shapes;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Role;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.util.Assert;

/** The library's MySQL connections, and the builds that run on them. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty(name = "silo.enabled", matchIfMissing = true)
class BuildConfiguration {
  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static Interceptors siloInterceptors(ConfigurableListableBeanFactory beans) {
    return new Interceptors(beans);
  }

  @Bean
  Pools siloPools(Model model, SiloProperties settings) {
    Pools pools = new Pools(new DataSourceGraph(dataSource(model)), settings);
    try {
      String faults =
          ServerRequirements.check(pools.jdbc()).stream()
              .filter(fault -> settings.publish() || !fault.ofGrant())
              .map(fault -> "\n- " + fault.problem() + "\n  Fix: " + fault.fix())
              .collect(Collectors.joining());
      if (!faults.isEmpty()) {
        throw new Misconfigured("MySQL is not set up for silos:" + faults);
      }
    } catch (RuntimeException e) {
      pools.close();
      throw e;
    }
    return pools;
  }

  @Bean
  TableLockMonitor siloTableLockMonitor(Pools pools) {
    return new TableLockMonitor(pools.jdbc());
  }

  @Bean
  ApplicationSessions siloApplicationSessions(
      Model model, Pools pools, ObjectProvider<SiloTenants> tenants) {
    return new ApplicationSessions(
        new DataSourceGraph(dataSource(model)), pools.jdbc(), tenants.getIfAvailable());
  }

  @Bean
  SmartInitializingSingleton siloTenancyValidation(
      Definitions definitions,
      Model model,
      Contexts contexts,
      CodeScanner scanner,
      ApplicationSessions sessions,
      ObjectProvider<SiloTenants> tenants) {
    return () -> {
      if (!definitions.all().isEmpty()) {
        TenancyDetector detector =
            new TenancyDetector(
                scanner, new DataSourceGraph(dataSource(model)), tenants.getIfAvailable());
        detector.validateHibernate(model.factory(), contexts.getApplicationInitializers());
        sessions.validate(detector);
      }
    };
  }

  @Bean
  SnapshotOpener siloSnapshotOpener(
      Pools pools,
      Interceptors interceptors,
      Model model,
      TableLockMonitor locks,
      ApplicationSessions sessions) {
    DataSource dataSource = dataSource(model);
    Assert.state(
        interceptors.sees(dataSource),
        "The data source of the EntityManagerFactory is not a bean, so the statements of builds cannot be recorded. Declare it as one.");
    return new SnapshotOpener(pools, dataSource, new BuildSessionFactory(sessions), locks);
  }

  @Bean
  Sessions siloSessions(
      SnapshotOpener opener,
      Analysers analysers,
      Interceptors interceptors,
      Contexts contexts,
      ObjectProvider<SiloTenants> tenants,
      SiloProperties settings) {
    return new Sessions(
        opener, analysers, interceptors.snapshots, contexts, tenants.getIfAvailable(), settings);
  }

  @Bean
  Analysers siloAnalysers(Pools pools) {
    return new Analysers(pools);
  }

  @Bean
  Builder siloBuilder(
      Model model, Sessions sessions, Analysers analysers, Shapes shapes, SiloProperties settings) {
    return new Builder(model, sessions, analysers, shapes, settings);
  }

  @Bean
  Keys siloKeys(Model model, Sessions sessions, Analysers analysers) {
    return new Keys(model, sessions, analysers);
  }

  private static DataSource dataSource(Model model) {
    DataSource dataSource =
        model.factory() instanceof EntityManagerFactoryInfo info ? info.getDataSource() : null;
    Assert.state(
        dataSource != null,
        "The EntityManagerFactory has no DataSource; build it with Spring's LocalContainerEntityManagerFactoryBean.");
    return dataSource;
  }
}
