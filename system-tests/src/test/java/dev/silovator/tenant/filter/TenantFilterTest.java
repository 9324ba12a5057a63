package dev.silovator.tenant.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silovator.Presenter;
import dev.silovator.Silo;
import dev.silovator.SiloTenants;
import dev.silovator.harness.Deployment;
import dev.silovator.tenant.ThreadLocalTenants;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import org.hibernate.Session;
import org.hibernate.annotations.Filter;
import org.hibernate.annotations.FilterDef;
import org.hibernate.annotations.ParamDef;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.orm.jpa.JpaTransactionManager;

/** Tenants that a Hibernate filter separates. */
class TenantFilterTest {
  private final Deployment deployment =
      new Deployment(
          Application.class,
          """
          create table memo (id bigint primary key, tenant varchar(20), body varchar(50));
          insert into memo values (1, 'first', 'one'), (2, 'second', 'two');
          """);

  @SpringBootConfiguration
  @EnableAutoConfiguration
  static class Application {
    @Bean
    JpaTransactionManager transactionManager(
        EntityManagerFactory factory, @Value("${filter-by-date:false}") boolean filtersByDate) {
      JpaTransactionManager manager = new JpaTransactionManager(factory);
      manager.setEntityManagerInitializer(
          filtersByDate
              ? new DateInitializer()
              : entityManager ->
                  enableFilter(entityManager, ThreadLocalTenants.getTenantOrDefault()));
      return manager;
    }

    @Bean
    @ConditionalOnBooleanProperty("declare-tenants")
    SiloTenants tenants() {
      return new ThreadLocalTenants();
    }

    private static void enableFilter(EntityManager entityManager, String tenant) {
      entityManager.unwrap(Session.class).enableFilter("tenant").setParameter("tenant", tenant);
    }
  }

  static class DateInitializer implements Consumer<EntityManager> {
    @Override
    public void accept(EntityManager entityManager) {
      Application.enableFilter(entityManager, LocalDate.now(ZoneOffset.UTC).toString());
    }
  }

  @Entity(name = "Memo")
  @FilterDef(name = "tenant", parameters = @ParamDef(name = "tenant", type = String.class))
  @Filter(name = "tenant", condition = "tenant = :tenant")
  static class Memo {
    @Id Long id;
    String tenant;
    String body;
  }

  interface MemoPage {
    String body();
  }

  @Presenter(collection = "memo_page", of = Memo.class)
  record MemoPresenter(Memo memo) implements MemoPage {
    @Override
    public String body() {
      return memo.body;
    }
  }

  @AfterEach
  void closeDeployment() {
    deployment.close();
  }

  @Test
  void refusesToStartWithoutSiloTenants() {
    assertThatThrownBy(deployment::app)
        .hasMessageContainingAll("EntityManager initializer", "getTenantOrDefault", "SiloTenants");
  }

  @Test
  void refusesAFilterParameterFromTheClock() {
    assertThatThrownBy(() -> deployment.app("filter-by-date=true"))
        .hasMessageContainingAll("reads the clock", "LocalDate.now");
  }

  @Test
  void eachTenantSeesOnlyItsOwnRoots() {
    Silo<Long, MemoPage> pages =
        deployment.app("declare-tenants=true").silo(Long.class, MemoPage.class);
    SiloTenants tenants = new ThreadLocalTenants();

    assertThat(tenants.callAsTenant("first", () -> pages.findAll(List.of(1L, 2L))))
        .containsOnlyKeys(1L);
    assertThat(tenants.callAsTenant("second", () -> pages.findAll(List.of(1L, 2L))))
        .containsOnlyKeys(2L);
  }
}
