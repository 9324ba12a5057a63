package dev.silovator.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.Credentials;
import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.Silo;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Builds run in the session that the application's own connections have. */
class SessionTest {
  private final Deployment deployment =
      new Deployment(
          Application.class,
          """
          create table word (id int primary key, text varchar(2000), flag tinyint(1));
          insert into word values (1, repeat('x', 2000), 7);
          create function region() returns char(8) no sql return @region;
          create view regional as select region() as region;
          """);

  @SpringBootConfiguration
  @EnableAutoConfiguration
  static class Application {
    @Bean
    @ConditionalOnBooleanProperty("wrap-data-source")
    DataSource dataSource(DataSourceProperties properties) {
      return new InitializingDataSource(properties.initializeDataSourceBuilder().build());
    }
  }

  static class InitializingDataSource extends DelegatingDataSource implements AutoCloseable {
    InitializingDataSource(DataSource pool) {
      super(pool);
    }

    @Override
    public Connection getConnection() throws SQLException {
      Connection connection = super.getConnection();
      try (Statement statement = connection.createStatement()) {
        statement.execute("set time_zone = '+05:30', @region = 'north', @rate = 1.50");
      }
      return connection;
    }

    @Override
    public void close() throws SQLException {
      unwrap(HikariDataSource.class).close();
    }
  }

  interface QueryResult {
    String value();
  }

  @Presenter(collection = "query_result")
  record QueryPresenter(@Key String sql, JdbcTemplate jdbc) implements QueryResult {
    @Override
    public String value() {
      return String.valueOf(jdbc.queryForObject(sql, Object.class));
    }
  }

  @AfterEach
  void closeDeployment() {
    deployment.close();
  }

  @Test
  void buildsUseSessionVariablesOfTheJdbcUrlAndRejectUnsetUserVariables() {
    Node node =
        deployment.app(
            "spring.datasource.url="
                + getUrl()
                + "&sessionVariables=group_concat_max_len=100000,div_precision_increment=7",
            "spring.datasource.hikari.connection-init-sql=set @rate = 2");

    assertThat(readValue(node, "select length(group_concat(text)) from word")).isEqualTo("2000");
    assertThat(readValue(node, "select 1 / 3")).isEqualTo("0.3333333");
    assertThat(readValue(node, "select @rate")).isEqualTo("2");
    assertThat(readValue(node, "select @n := coalesce(@n * 0, 0) + 1 from word")).startsWith("1");
    assertThat(readValue(node, "select 'ann@example.org'")).isEqualTo("ann@example.org");
    assertThatThrownBy(() -> readValue(node, "select coalesce(region, 'default') from regional"))
        .hasMessageContainingAll("@region", "key");
  }

  @Test
  void buildsOnAnotherUrlUseTheSessionOfAWrappedDataSource() {
    Node node =
        deployment.app(
            "wrap-data-source=true",
            "spring.datasource.url=" + getUrl() + "&tinyInt1isBit=false",
            "silo.mysql.url=" + getUrl());

    assertThat(readValue(node, "select hour(from_unixtime(0))")).isEqualTo("5");
    assertThat(readValue(node, "select region from regional")).isEqualTo("north");
    assertThat(readValue(node, "select @rate * 2")).startsWith("3");
    assertThat(readValue(node, "select flag from word")).isEqualTo("7");
  }

  @Test
  void rejectsOwnUrlThatNamesAnotherDatabase() {
    assertThatThrownBy(
            () -> deployment.app("silo.mysql.url=" + getUrl().replaceAll("/\\w+\\?", "/mysql?")))
        .hasMessageContainingAll("silo.mysql.url", "database mysql");
  }

  @Test
  void connectionsFollowARotatedPassword() {
    String user = deployment.property("silo.name");
    JdbcTemplate root = deployment.sql();
    root.execute("create user %1$s identified by 'old'; grant all on *.* to %1$s".formatted(user));
    Node node =
        deployment.both("spring.datasource.username=" + user, "spring.datasource.password=old");
    String sql = "select length(text) from word where id = 1";
    assertThat(readValue(node, sql)).isEqualTo("2000");

    root.execute("alter user " + user + " identified by 'new'");
    node.bean(HikariDataSource.class).setCredentials(Credentials.of(user, "new"));
    root.queryForList(
            "select id from information_schema.processlist where user = ?", Long.class, user)
        .forEach(id -> await().ignoreExceptions().until(() -> killConnection(id)));
    root.update("update word set text = 'short'");

    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> "5".equals(deployment.stored("query_result", sql, "value")));
  }

  private boolean killConnection(long id) {
    JdbcTemplate root = deployment.sql();
    if (!root.queryForList("select 1 from information_schema.processlist where id = ?", id)
        .isEmpty()) {
      root.execute("kill " + id);
    }
    return true;
  }

  private String getUrl() {
    return deployment.property("spring.datasource.url");
  }

  private static String readValue(Node node, String sql) {
    Silo<String, QueryResult> silo = node.silo(String.class, QueryResult.class);
    return silo.get(sql).value();
  }
}
