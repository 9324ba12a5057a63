package dev.silovator.tenant.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silovator.NoKey;
import dev.silovator.Presenter;
import dev.silovator.Silo;
import dev.silovator.SiloTenants;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.tenant.ThreadLocalTenants;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import java.util.List;
import java.util.Optional;
import org.hibernate.annotations.TenantId;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.hibernate.autoconfigure.HibernatePropertiesCustomizer;
import org.springframework.context.annotation.Bean;

/** Tenants that Hibernate separates by a {@code @TenantId} column. */
class TenantColumnTest {
  private static final String SECOND = "se/cond";

  private final SiloTenants tenants = new ThreadLocalTenants();
  private final Deployment deployment =
      new Deployment(
          Application.class,
          """
          create table memo (id bigint primary key, tenant varchar(20), body varchar(50), key (tenant));
          insert into memo values (1, 'first', 'one'), (2, 'se/cond', 'two');
          """);

  @SpringBootConfiguration
  @EnableAutoConfiguration
  static class Application {
    @Bean
    HibernatePropertiesCustomizer tenantResolver() {
      return properties ->
          properties.put("hibernate.tenant_identifier_resolver", new TenantResolver());
    }

    @Bean
    @ConditionalOnBooleanProperty("declare-tenants")
    SiloTenants tenants() {
      return new ThreadLocalTenants();
    }
  }

  static class TenantResolver implements CurrentTenantIdentifierResolver<String> {
    @Override
    public String resolveCurrentTenantIdentifier() {
      return ThreadLocalTenants.getTenantOrDefault();
    }

    @Override
    public boolean validateExistingCurrentSessions() {
      return false;
    }
  }

  @Entity(name = "Memo")
  static class Memo {
    @Id Long id;
    @TenantId String tenant;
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

  interface MemoList {
    List<String> bodies();
  }

  @Presenter(collection = "memo_list")
  record MemoListPresenter(EntityManager entityManager) implements MemoList {
    @Override
    public List<String> bodies() {
      return entityManager
          .createQuery("select body from Memo order by id", String.class)
          .getResultList();
    }
  }

  @AfterEach
  void closeDeployment() {
    deployment.close();
  }

  @Test
  void refusesToStartWithoutSiloTenants() {
    assertThatThrownBy(deployment::app)
        .hasMessageContaining(TenantResolver.class.getName())
        .hasMessageContaining("SiloTenants");
  }

  @Test
  void eachTenantReadsItsOwnDocumentsAndTheyFollowChanges() {
    Node node = deployment.both("declare-tenants=true");
    Silo<Long, MemoPage> pages = node.silo(Long.class, MemoPage.class);
    Silo<NoKey, MemoList> lists = node.silo(NoKey.class, MemoList.class);

    for (int pass = 0; pass < 2; pass++) {
      assertThat(tenants.callAsTenant("first", () -> pages.find(1L).map(MemoPage::body)))
          .contains("one");
      assertThat(tenants.callAsTenant(SECOND, () -> pages.find(1L))).isEqualTo(Optional.empty());
      assertThat(tenants.callAsTenant(SECOND, () -> pages.findAll(List.of(1L, 2L))))
          .containsOnlyKeys(2L);
      assertThat(lists.get(NoKey.INSTANCE).bodies()).containsExactly("one");
      assertThat(tenants.callAsTenant(SECOND, () -> lists.get(NoKey.INSTANCE).bodies()))
          .containsExactly("two");
    }

    deployment.sql().update("insert into memo values (3, 'se/cond', 'three')");
    node.tester().assertAgreesWithModel();

    assertThat(deployment.stored("memo_list", "se%2Fcond/INSTANCE", "bodies"))
        .isEqualTo(List.of("two", "three"));
    assertThat(deployment.stored("memo_list", "~/INSTANCE", "bodies")).isEqualTo(List.of("one"));
  }
}
