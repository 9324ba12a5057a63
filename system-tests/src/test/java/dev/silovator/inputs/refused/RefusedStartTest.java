package dev.silovator.inputs.refused;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silovator.Key;
import dev.silovator.NoKey;
import dev.silovator.Presenter;
import dev.silovator.RowChange;
import dev.silovator.Silo;
import dev.silovator.SiloListener;
import dev.silovator.SiloTenants;
import dev.silovator.harness.Deployment;
import dev.silovator.settings.Misconfigured;
import dev.silovator.tenant.ThreadLocalTenants;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.servlet.http.HttpServletRequest;
import java.io.File;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.jdbc.core.simple.JdbcClient;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RefusedStartTest {
  private static final String SERVLET = "spring.main.web-application-type=servlet";

  private final Deployment deployment =
      new Deployment(Application.class, "create table rate (id bigint primary key)");

  @SpringBootConfiguration
  @EnableAutoConfiguration
  static class Application {
    @Bean
    SiloTenants tenants() {
      return new ThreadLocalTenants();
    }

    @Bean
    RateListener rateListener(@Qualifier("listened") Silo<Long, Text> listened) {
      return new RateListener(listened);
    }
  }

  @Entity(name = "Rate")
  static class Rate {
    @Id Long id;
  }

  record RateListener(Silo<Long, Text> listened) {
    @SiloListener(of = Rate.class)
    void removeDocument(RowChange<Long> change) {
      listened.remove(change.id());
    }
  }

  interface Text {
    String text();
  }

  @Presenter(collection = "localized", refresh = "1h")
  record Localized() implements Text {
    @Override
    public String text() {
      return LocaleContextHolder.getLocale().getLanguage();
    }
  }

  @Presenter(collection = "per_request")
  record PerRequest(HttpServletRequest request) implements Text {
    @Override
    public String text() {
      return request.getHeader("Host");
    }
  }

  @Presenter(collection = "asynchronous")
  record Asynchronous(JdbcClient jdbc) implements Text {
    @Override
    public String text() {
      return CompletableFuture.supplyAsync(
              () -> jdbc.sql("select count(*) from rate").query(String.class).single())
          .join();
    }
  }

  @Presenter(collection = "listened")
  record Listened(@Key Long id) implements Text {
    @Override
    public String text() {
      return String.valueOf(new File("rates", id.toString()).exists());
    }
  }

  @Presenter(collection = "nesting")
  record Nesting(@Qualifier("listened") Silo<Long, Text> listened) implements Text {
    @Override
    public String text() {
      return listened.get(1L).text();
    }
  }

  @Presenter(collection = "per_tenant")
  record PerTenant() implements Text {
    @Override
    public String text() {
      return ThreadLocalTenants.getTenantOrDefault();
    }
  }

  @AfterAll
  void closeDeployment() {
    deployment.close();
  }

  @Test
  void oneFailureNamesEachPresenterItsCallAndTheFix() {
    assertThatThrownBy(() -> deployment.app(SERVLET))
        .isInstanceOf(Misconfigured.class)
        .message()
        .containsSubsequence(
            "(silo asynchronous)",
            "uses another thread (CompletableFuture.supplyAsync) at Asynchronous.text:",
            "refresh",
            "(silo localized)",
            "reads the caller's context (LocaleContextHolder) at Localized.text:",
            "in the key",
            "(silo nesting)",
            "reads a file (File.exists) at Nesting.text:",
            "-> Listened.text:",
            "(silo per_request)",
            "HttpServletRequest.getHeader",
            "@SiloHarmless")
        .doesNotContain("(silo listened)", "(silo per_tenant)");
  }

  @Test
  @SuppressWarnings("unchecked")
  void nothingIsRefusedWhenSilosAreDisabled() {
    Silo<NoKey, Text> silo =
        deployment.app(SERVLET, "silo.enabled=false").bean("silo.localized", Silo.class);

    assertThat(silo.get(NoKey.INSTANCE).text())
        .isEqualTo(LocaleContextHolder.getLocale().getLanguage());
  }
}
