package dev.silovator.tenant.variable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silovator.NoKey;
import dev.silovator.Presenter;
import dev.silovator.SiloTenants;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.servers.TestServers;
import dev.silovator.tenant.ThreadLocalTenants;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** Tenants that the application's data source separates. */
class TenantDataSourceTest {
  private final SiloTenants tenants = new ThreadLocalTenants();
  private final Deployment deployment =
      new Deployment(
          Application.class,
          """
          create table all_memos (id bigint primary key, tenant varchar(20), body varchar(50));
          insert into all_memos values (1, 'first', 'one'), (2, 'second', 'two');
          create function current_tenant() returns varchar(20) no sql return @tenant;
          create view memo as select * from all_memos where tenant = current_tenant();
          """);

  @SpringBootConfiguration
  @EnableAutoConfiguration
  static class Application {
    @Bean
    DataSource dataSource(
        DataSourceProperties properties,
        @Value("${strategy}") String strategy,
        @Value("${second-url:}") String secondUrl) {
      DataSource first = createDataSource(properties, properties.getUrl());
      return switch (strategy) {
        case "variable" -> new VariableDataSource(first);
        case "catalog" -> new CatalogDataSource(first);
        default -> new RoutingDataSource(first, createDataSource(properties, secondUrl));
      };
    }

    @Bean
    @ConditionalOnBooleanProperty("declare-tenants")
    SiloTenants tenants() {
      return new ThreadLocalTenants();
    }

    private static DataSource createDataSource(DataSourceProperties properties, String url) {
      return new DriverManagerDataSource(url, properties.getUsername(), properties.getPassword());
    }
  }

  static class VariableDataSource extends DelegatingDataSource {
    VariableDataSource(DataSource target) {
      super(target);
    }

    @Override
    public Connection getConnection() throws SQLException {
      Connection connection = super.getConnection();
      try (PreparedStatement statement = connection.prepareStatement("set @tenant = ?")) {
        statement.setString(1, ThreadLocalTenants.getTenantOrDefault());
        statement.execute();
      }
      return connection;
    }
  }

  static class CatalogDataSource extends DelegatingDataSource {
    CatalogDataSource(DataSource target) {
      super(target);
    }

    @Override
    public Connection getConnection() throws SQLException {
      Connection connection = super.getConnection();
      if (!ThreadLocalTenants.getTenantOrDefault().equals("first")) {
        connection.setCatalog(ThreadLocalTenants.getTenantOrDefault());
      }
      return connection;
    }
  }

  static class RoutingDataSource extends AbstractRoutingDataSource {
    RoutingDataSource(DataSource first, DataSource second) {
      setTargetDataSources(Map.of("first", first, "second", second));
    }

    @Override
    protected Object determineCurrentLookupKey() {
      return ThreadLocalTenants.getTenantOrDefault();
    }
  }

  interface MemoList {
    List<String> bodies();
  }

  @Presenter(collection = "memo_list", tables = "all_memos")
  record MemoListPresenter(JdbcTemplate jdbc) implements MemoList {
    @Override
    public List<String> bodies() {
      return jdbc.queryForList("select body from memo order by id", String.class);
    }
  }

  @AfterEach
  void closeDeployment() {
    deployment.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void refusesRoutingToAnotherDatabase(boolean declaresTenants) {
    var other = TestServers.shared().mysql().newDatabase("second");
    assertThatThrownBy(() ->
            deployment.app(
                "strategy=routing",
                "second-url=" + other.jdbcUrl(),
                "declare-tenants=" + declaresTenants))
        .hasMessageContaining("database " + other.name());
  }

  @Test
  void acceptsAReadWriteSplit() {
    String url = deployment.property("spring.datasource.url") + "&sessionVariables=@tenant='first'";
    Node node =
        deployment.app("strategy=routing", "spring.datasource.url=" + url, "second-url=" + url);

    assertThat(readBodies(node, "second")).containsExactly("one");
  }

  @ParameterizedTest
  @ValueSource(strings = {"variable", "catalog", "routing"})
  void refusesCallerDependentSessionsWithoutSiloTenants(String strategy) {
    String secondUrl =
        deployment.property("spring.datasource.url") + "&sessionVariables=@tenant='second'";
    assertThatThrownBy(() -> deployment.app("strategy=" + strategy, "second-url=" + secondUrl))
        .hasMessageContaining("SiloTenants");
  }

  @Test
  void buildsHaveTheSessionOfTheirTenant() {
    Node node =
        deployment.both("strategy=variable", "declare-tenants=true", "silo.build.threads=1");
    assertThat(readBodies(node, "second")).containsExactly("two");
    assertThat(readBodies(node, "first")).containsExactly("one");

    deployment.sql().update("update all_memos set body = upper(body)");
    node.tester().assertAgreesWithModel();

    assertThat(deployment.stored("memo_list", "first/INSTANCE", "bodies"))
        .isEqualTo(List.of("ONE"));
    assertThat(deployment.stored("memo_list", "second/INSTANCE", "bodies"))
        .isEqualTo(List.of("TWO"));
  }

  @Test
  void refusesReadsOfATenantInAnotherDatabase() {
    Node node = deployment.app("strategy=catalog", "declare-tenants=true");

    assertThatThrownBy(() -> readBodies(node, "mysql"))
        .hasMessageContainingAll("tenant mysql", "database mysql");
  }

  private List<String> readBodies(Node node, String tenant) {
    return tenants.callAsTenant(
        tenant, () -> node.silo(NoKey.class, MemoList.class).get(NoKey.INSTANCE).bodies());
  }
}
