package dev.silovator.autoconfigure;

import static java.util.Objects.requireNonNullElse;

import dev.silovator.build.Contexts;
import dev.silovator.cache.SpringCachePostProcessor;
import dev.silovator.settings.Misconfigured;
import dev.silovator.settings.SiloProperties;
import jakarta.persistence.EntityManagerFactory;
import java.util.stream.Stream;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Role;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.TransactionManager;

/** The persistence contexts in which presenters run. */
@Configuration(proxyBeanMethods = false)
class PersistenceConfiguration {
  @Bean
  Contexts siloContexts(ConfigurableListableBeanFactory beans, SiloProperties settings) {
    String name = settings.entityManagerFactory();
    EntityManagerFactory factory =
        name != null
            ? beans.getBean(name, EntityManagerFactory.class)
            : beans.getBeanProvider(EntityManagerFactory.class).getIfUnique();
    if (factory == null) {
      throw new Misconfigured(
          "Presenters need one EntityManagerFactory. Where there are several, name it in silo.entity-manager-factory.");
    }
    return new Contexts(factory, () -> findTransactionManager(beans, factory));
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static SpringCachePostProcessor siloSpringCachePostProcessor(
      ConfigurableListableBeanFactory beans) {
    return new SpringCachePostProcessor(beans);
  }

  /** Returns the application's manager for {@code factory}, preferring its default one. */
  private static JpaTransactionManager findTransactionManager(
      ConfigurableListableBeanFactory beans, EntityManagerFactory factory) {
    return Stream.concat(
            Stream.ofNullable(beans.getBeanProvider(TransactionManager.class).getIfUnique()),
            beans.getBeansOfType(TransactionManager.class).values().stream())
        .map(bean -> requireNonNullElse(AopProxyUtils.getSingletonTarget(bean), bean))
        .filter(JpaTransactionManager.class::isInstance)
        .map(JpaTransactionManager.class::cast)
        .filter(manager -> factory.equals(manager.getEntityManagerFactory()))
        .findFirst()
        .orElseGet(() -> new JpaTransactionManager(factory));
  }
}
