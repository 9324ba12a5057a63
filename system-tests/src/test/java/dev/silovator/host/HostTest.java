package dev.silovator.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.ConnectionFactory;
import com.zaxxer.hikari.HikariDataSource;
import dev.silovator.Key;
import dev.silovator.NoKey;
import dev.silovator.Presenter;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.servers.FreePorts;
import dev.silovator.servers.TestRabbitMq;
import dev.silovator.servers.TestServers;
import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.jdbc.DataSourceBuilder;
import org.springframework.boot.rabbitmq.autoconfigure.RabbitConnectionDetails;
import org.springframework.context.annotation.Bean;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.json.JsonMapper;

class HostTest {
  private final Deployment on =
      new Deployment(
          Host.class,
          "create table note (id bigint primary key, body varchar(50)); insert into note values (1, 'first')");

  @SpringBootConfiguration
  @EnableAutoConfiguration
  static class Host {
    /** Not a default candidate, which is how Spring Boot keeps its own beside it. */
    @Bean(defaultCandidate = false)
    @Qualifier("archive")
    HikariDataSource archive() {
      return DataSourceBuilder.create()
          .type(HikariDataSource.class)
          .url("jdbc:h2:mem:archive")
          .build();
    }

    /** What {@code @ServiceConnection} and Boot's Docker Compose support register. */
    @Bean
    @ConditionalOnBooleanProperty("service-connection")
    RabbitConnectionDetails rabbitConnectionDetails() {
      TestRabbitMq server = TestServers.shared().rabbitmq();
      return new RabbitConnectionDetails() {
        @Override
        public List<Address> getAddresses() {
          return List.of(new Address(server.host(), server.port()));
        }

        @Override
        public String getUsername() {
          return server.username();
        }

        @Override
        public String getPassword() {
          return server.password();
        }
      };
    }
  }

  @Entity(name = "Note")
  @Cacheable
  static class Note {
    @Id Long id;
    String body;
  }

  interface NotePage {
    String body();
  }

  @Presenter(collection = "note_page", of = Note.class)
  record NotePresenter(Note note) implements NotePage {
    @Override
    public String body() {
      return note.body;
    }
  }

  interface NoteList {
    List<String> bodies();
  }

  @Presenter(collection = "note_list")
  record CachedQuery(EntityManager entities) implements NoteList {
    @Override
    public List<String> bodies() {
      return entities
          .createQuery("select body from Note", String.class)
          .setHint("org.hibernate.cacheable", true)
          .getResultList();
    }
  }

  interface Archived {
    int answer();
  }

  @Presenter(collection = "archived", refresh = "1h")
  record Refreshed(@Key Integer key, @Qualifier("archive") DataSource archive) implements Archived {
    @Override
    public int answer() {
      return new JdbcTemplate(archive).queryForObject("select 42", Integer.class);
    }
  }

  @Presenter(collection = "never_refreshed")
  record NeverRefreshed(@Key Long key, @Qualifier("archive") DataSource archive)
      implements Archived {
    @Override
    public int answer() {
      return new Refreshed(0, archive).answer();
    }
  }

  @AfterEach
  void stop() {
    on.close();
  }

  @Test
  void takesMySqlsAccountFromItsUrl() {
    String url = on.property("spring.datasource.url");
    Node node =
        on.both(
            "spring.datasource.url=%s%suser=%s&password=%s"
                .formatted(
                    url,
                    url.contains("?") ? "&" : "?",
                    on.property("spring.datasource.username"),
                    on.property("spring.datasource.password")),
            "spring.datasource.username=",
            "spring.datasource.password=");
    on.sql().update("update note set body = 'second'");
    node.tester().awaitDrained();
    assertThat(on.stored("note_page", 1, "body")).isEqualTo("second");
  }

  @Test
  void worksBesideTheApplicationsOwnMongoDbRabbitMqAndJackson() {
    Node node =
        on.both(
            "spring.autoconfigure.exclude=",
            "spring.jackson.property-naming-strategy=UPPER_SNAKE_CASE",
            "spring.jackson.serialization.wrap-root-value=true",
            "spring.rabbitmq.requested-heartbeat=42");
    on.sql().update("update note set body = 'second'");
    node.tester().awaitDrained();

    assertThat(on.stored("note_page", 1, "body")).isEqualTo("second");
    assertThat(node.bean(MongoTemplate.class).getCollectionNames()).contains("note_page");
    ConnectionFactory own = node.bean(CachingConnectionFactory.class).getRabbitConnectionFactory();
    assertThat(own.getRequestedHeartbeat()).isEqualTo(42);
    assertThat(
            node.bean(JsonMapper.class)
                .writeValueAsString(node.silo(Long.class, NotePage.class).get(1L)))
        .contains("\"BODY\":\"second\"");
    assertThat(node.bean(HikariDataSource.class).getJdbcUrl())
        .isEqualTo(on.property("spring.datasource.url"));
  }

  @Test
  void prefersRabbitMqServiceConnectionToProperties() {
    Node node =
        on.both(
            "spring.autoconfigure.exclude=",
            "service-connection=true",
            "spring.rabbitmq.addresses=127.0.0.1:" + FreePorts.next());
    on.sql().update("update note set body = 'second'");
    node.tester().awaitDrained();

    assertThat(on.stored("note_page", 1, "body")).isEqualTo("second");
  }

  @Test
  void silosCanHaveServersOtherThanTheApplicationsOwn() {
    Node node =
        on.both(
            "spring.autoconfigure.exclude=",
            "silo.mongodb.uri=" + on.property("spring.mongodb.uri"),
            "spring.mongodb.uri=" + TestServers.shared().mongodb().uri("hosts_own"));
    node.tester().awaitDrained();
    assertThat(on.stored("note_page", 1, "body")).isEqualTo("first");
    assertThat(node.bean(MongoTemplate.class).getCollectionNames()).isEmpty();
  }

  @Test
  void aBuildIgnoresHibernatesSharedCache() {
    Node node =
        on.both(
            "spring.jpa.properties.hibernate.cache.use_second_level_cache=true",
            "spring.jpa.properties.hibernate.cache.use_query_cache=true",
            "spring.jpa.properties.hibernate.javax.cache.missing_cache_strategy=create");
    node.bean(EntityManager.class).find(Note.class, 1L);
    new CachedQuery(node.bean(EntityManager.class)).bodies();
    on.sql().update("update note set body = 'second'");
    node.tester().awaitDrained();

    assertThat(node.bean(EntityManager.class).find(Note.class, 1L).body)
        .as("the cache is on")
        .isEqualTo("first");
    assertThat(on.stored("note_page", 1, "body")).isEqualTo("second");
    assertThat(on.stored("note_list", NoKey.INSTANCE, "bodies")).isEqualTo(List.of("second"));
  }

  @Test
  void anotherDataSourceCanBeReadOnlyByAPresenterThatRefreshes() {
    Node node = on.app();
    assertThat(node.silo(Integer.class, Archived.class).get(1).answer()).isEqualTo(42);
    assertThatThrownBy(() -> node.silo(Long.class, Archived.class).get(1L))
        .hasMessageContainingAll("another data source", "refresh");
  }

  @Test
  void withNoStoreAndNoBrokerItStartsReadsAndIsHealthy() {
    int closed = FreePorts.next();
    Node node =
        on.app(
            "spring.mongodb.uri=mongodb://127.0.0.1:" + closed + "/none",
            "spring.rabbitmq.addresses=127.0.0.1:" + closed,
            "silo.mongodb.timeout=200ms",
            "management.endpoints.web.exposure.include=health",
            "spring.main.web-application-type=servlet");
    node.bean(JdbcTemplate.class).update("update note set body = 'second'");

    assertThat(node.silo(Long.class, NotePage.class).get(1L).body()).isEqualTo("second");
    await()
        .until(() ->
            node.bean(HealthEndpoint.class)
                .healthForPath("silo")
                .getStatus()
                .getCode()
                .equals("DEGRADED"));
    assertThat(node.bean(HealthEndpoint.class).health().getStatus()).isEqualTo(Status.UP);
  }

  @Test
  void aSettingOutOfRangeFailsTheStartWithItsFix() {
    assertThatThrownBy(() -> on.app("silo.build.threads=0"))
        .rootCause()
        .hasMessage("silo.build.threads is 0; use 1 or more.");
  }
}
