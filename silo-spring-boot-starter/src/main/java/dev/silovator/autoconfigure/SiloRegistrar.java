package dev.silovator.autoconfigure;

import dev.silovator.Silo;
import dev.silovator.SiloTenants;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.read.Silos;
import java.util.List;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.ResolvableType;
import org.springframework.core.env.Environment;

/** Finds the presenters, and registers a {@code Silo<K, P>} bean for each. */
final class SiloRegistrar implements BeanDefinitionRegistryPostProcessor {
  private final Environment environment;

  SiloRegistrar(Environment environment) {
    this.environment = environment;
  }

  @Override
  public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
    ConfigurableListableBeanFactory beans = (ConfigurableListableBeanFactory) registry;
    List<String> packages =
        Binder.get(environment)
            .bind("silo.packages", Bindable.listOf(String.class))
            .orElseGet(() ->
                AutoConfigurationPackages.has(beans)
                    ? AutoConfigurationPackages.get(beans)
                    : List.of());
    boolean multiTenant = beans.getBeanNamesForType(SiloTenants.class, true, false).length > 0;
    Definitions definitions =
        Definitions.scan(packages, environment, beans.getBeanClassLoader(), multiTenant);
    registry.registerBeanDefinition(
        "siloDefinitions", new RootBeanDefinition(Definitions.class, () -> definitions));
    for (Definition definition : definitions.all()) {
      RootBeanDefinition silo = new RootBeanDefinition();
      silo.setTargetType(
          ResolvableType.forClassWithGenerics(
              Silo.class, definition.keys().type(), definition.api()));
      silo.setInstanceSupplier(() -> beans.getBean(Silos.class).of(definition));
      silo.addQualifier(new AutowireCandidateQualifier(Qualifier.class, definition.name()));
      registry.registerBeanDefinition("silo." + definition.name(), silo);
    }
  }
}
