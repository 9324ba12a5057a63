package dev.silovator.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.rabbitmq.client.Address;
import com.rabbitmq.client.ConnectionFactory;
import dev.silovator.autoconfigure.Servers;
import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.servers.FreePorts;
import dev.silovator.servers.TestMongoDb;
import dev.silovator.servers.TestServers;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** How the servers are found without Boot's own clients, and what is required of them. */
class ServerSettingsTest {
  private final Deployment deployment = Gigs.deploy();
  private final TestMongoDb mongodb = TestServers.shared().mongodb();
  private final String name = deployment.property("silo.name");

  @AfterEach
  void closeDeployment() {
    deployment.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"spring.rabbitmq.addresses", "silo.rabbitmq.uri"})
  void readsAnAmqpUriWhoseHostHasAnUnderscore(String property) {
    DirectFieldAccessor broker =
        new DirectFieldAccessor(
            createServers(Map.of(property, "amqp://shop:p%40w@my_rabbit:5673/store")).broker());

    assertThat(broker.getPropertyValue("addresses"))
        .isEqualTo(List.of(new Address("my_rabbit", 5673)));
    assertThat((ConnectionFactory) broker.getPropertyValue("factory"))
        .returns("shop", ConnectionFactory::getUsername)
        .returns("p@w", ConnectionFactory::getPassword)
        .returns("store", ConnectionFactory::getVirtualHost);
  }

  @Test
  void readsAListOfAmqpAddresses() {
    Broker broker =
        createServers(
                Map.of(
                    "spring.rabbitmq.addresses[0]", "first:5673",
                    "spring.rabbitmq.addresses[1]", "second"))
            .broker();

    assertThat(new DirectFieldAccessor(broker).getPropertyValue("addresses"))
        .isEqualTo(List.of(new Address("first", 5673), new Address("second", 5672)));
  }

  @Test
  void connectsToAnAdditionalMongoDbHostWithASpaceInThePassword() {
    deployment
        .store()
        .runCommand(
            new Document("createUser", name)
                .append("pwd", "two words+")
                .append("roles", List.of("readWrite")));
    Map<String, Object> properties =
        Map.of(
            "spring.mongodb.host",
            "127.0.0.1",
            "spring.mongodb.port",
            mongodb.port(),
            "spring.mongodb.database",
            deployment.store().getName(),
            "spring.mongodb.username",
            name,
            "spring.mongodb.password",
            "two words+");
    try (Store store = createServers(properties).store()) {
      assertThat(store.state("checkpoint").countDocuments()).isZero();
    }

    String additionalHost = "127.0.0.1:" + FreePorts.next();
    try (Store store =
        createServers(
                Map.of(
                    "spring.mongodb.host",
                    "127.0.0.1",
                    "spring.mongodb.port",
                    mongodb.port(),
                    "spring.mongodb.additional-hosts",
                    additionalHost))
            .store()) {
      MongoClient client = (MongoClient) new DirectFieldAccessor(store).getPropertyValue("client");
      assertThat(client.getClusterDescription().getClusterSettings().getHosts().toString())
          .contains(additionalHost);
    }
  }

  @Test
  void doctorNamesAnUndefinedSslBundle() {
    Operator operator = createOperator().with("SPRING_RABBITMQ_SSL_BUNDLE", "servers");

    assertThat(operator.run(1, "doctor").out()).contains("'servers'", "SPRING_SSL_BUNDLE_");
  }

  @Test
  void startAndDoctorNameAMissingBulkWriteCommand() {
    Document failPoint = new Document("configureFailPoint", "failCommand");
    try (MongoClient client = MongoClients.create(mongodb.uri("admin"))) {
      Document data =
          new Document("failCommands", List.of("bulkWrite"))
              .append("errorCode", 59)
              .append("appName", name);
      client
          .getDatabase("admin")
          .runCommand(new Document(failPoint).append("mode", "alwaysOn").append("data", data));
      try {
        assertThatThrownBy(deployment::app).rootCause().hasMessageContaining("MongoDB 8.0");
        assertThat(createOperator().run(1, "doctor").out()).contains("lacks the bulkWrite command");
      } finally {
        client.getDatabase("admin").runCommand(failPoint.append("mode", "off"));
      }
    }
  }

  @Test
  void startAndDoctorNameABrokerThatGivesNoStream() throws IOException {
    Broker broker =
        createServers(
                Map.of(
                    "spring.rabbitmq.addresses",
                    deployment.property("spring.rabbitmq.addresses"),
                    "silo.name",
                    name))
            .broker();
    try (Link link = broker.connect("test")) {
      link.channel().queueDeclare(broker.names().log(), true, false, false, Map.of());
    }

    assertThatThrownBy(deployment::app).rootCause().hasMessageContaining("has streams");
    assertThat(createOperator().run(1, "doctor").out()).contains("cannot provide the stream");
  }

  private Operator createOperator() {
    return new Operator(Operator.serversOf(deployment))
        .with("WORKER_URL", "http://127.0.0.1:" + FreePorts.next())
        .with("ADMIN_TOKEN", Operator.TOKEN);
  }

  private static Servers createServers(Map<String, Object> properties) {
    StandardEnvironment environment = new StandardEnvironment();
    environment.getPropertySources().addFirst(new MapPropertySource("test", properties));
    return new Servers(
        Binder.get(environment).bindOrCreate("silo", SiloProperties.class),
        environment,
        new StaticListableBeanFactory());
  }
}
