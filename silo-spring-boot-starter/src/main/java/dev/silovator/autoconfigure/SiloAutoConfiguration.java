package dev.silovator.autoconfigure;

import dev.silovator.SiloPosition;
import dev.silovator.SiloRequest;
import dev.silovator.SiloSource;
import dev.silovator.build.Contexts;
import dev.silovator.build.Model;
import dev.silovator.build.Snapshots;
import dev.silovator.definition.Definitions;
import dev.silovator.read.ModelSilo;
import dev.silovator.read.Silos;
import dev.silovator.scan.CodeScanner;
import dev.silovator.scan.PresenterInputs;
import dev.silovator.settings.SiloProperties;
import dev.silovator.web.SiloStatuses;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/** What is needed with or without the servers: the presenters, and the model that computes them. */
@AutoConfiguration
@EnableConfigurationProperties(SiloProperties.class)
@Import({
  PersistenceConfiguration.class,
  BuildConfiguration.class,
  PipelineConfiguration.class,
  ReadConfiguration.class,
  WebConfiguration.class,
  SiloAutoConfiguration.Disabled.class
})
public final class SiloAutoConfiguration {
  private static final String WORKER_CLASS_NAME =
      "dev.silovator.worker.autoconfigure.WorkerAutoConfiguration";

  @Bean
  static SiloRegistrar siloRegistrar(Environment environment) {
    return new SiloRegistrar(environment);
  }

  @Bean
  CodeScanner siloCodeScanner(
      ConfigurableListableBeanFactory beans, ObjectProvider<Model> model, Definitions definitions) {
    Set<String> packages = new LinkedHashSet<>();
    if (AutoConfigurationPackages.has(beans)) {
      packages.addAll(AutoConfigurationPackages.get(beans));
    }
    definitions.all().forEach(definition -> packages.add(definition.type().getPackageName()));
    return new CodeScanner(beans, () -> model.getObject().factory(), packages);
  }

  @Bean
  @ConditionalOnBooleanProperty(name = "silo.enabled", matchIfMissing = true)
  PresenterInputs siloPresenterInputs(
      CodeScanner scanner, Definitions definitions, Environment environment) {
    boolean hasWorker =
        environment.getProperty("silo.worker.enabled", Boolean.class, true)
            && ClassUtils.isPresent(WORKER_CLASS_NAME, getClass().getClassLoader());
    return new PresenterInputs(scanner, definitions, hasWorker);
  }

  @Bean
  Model siloModel(
      Definitions definitions,
      ConfigurableListableBeanFactory beans,
      Contexts contexts,
      ObjectProvider<Interceptors> interceptors,
      ObjectProvider<PresenterInputs> inputs,
      ObjectProvider<Clock> clock,
      SiloProperties settings) {
    Snapshots snapshots =
        interceptors.stream().map(each -> each.snapshots).findFirst().orElseGet(Snapshots::new);
    return new Model(
        definitions,
        beans,
        contexts,
        snapshots,
        inputs.getIfAvailable(),
        clock.getIfUnique(Clock::systemUTC),
        settings);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBooleanProperty(name = "silo.enabled", havingValue = false)
  static class Disabled {

    @Bean
    Silos modelSilos(Model model) {
      return definition -> new ModelSilo(definition, model);
    }

    @Bean
    AlwaysCurrent siloCallers() {
      return new AlwaysCurrent();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.web.servlet.DispatcherServlet")
  static class Mvc {
    @Bean
    SiloStatuses siloStatuses() {
      return new SiloStatuses();
    }
  }

  /** With every read computed from the model, there is no position to carry. */
  static final class AlwaysCurrent implements SiloPosition, SiloRequest {
    @Override
    public long current() {
      return 0;
    }

    @Override
    public void readAtLeast(long position) {}

    @Override
    public Optional<SiloSource> source() {
      return Optional.of(SiloSource.MODEL);
    }

    @Override
    public Duration elapsed() {
      return Duration.ZERO;
    }
  }
}
