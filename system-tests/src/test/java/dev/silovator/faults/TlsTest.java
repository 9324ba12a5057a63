package dev.silovator.faults;

import static dev.silovator.faults.Waits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.mysql.cj.jdbc.ConnectionImpl;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.servers.TestServers;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslStoreBundle;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/**
 * MySQL speaks TLS itself, to an account that requires it. MongoDB and RabbitMQ are behind proxies
 * that accept nothing else.
 */
@ExtendWith(OutputCaptureExtension.class)
class TlsTest {
  private static final String SECRET = "Secret-6c1f";
  private static final TestServers SERVERS = TestServers.shared();

  @TempDir static Path folder;
  private static ServerSocketFactory tls;
  private Deployment on;
  private Proxy mongodb;
  private Proxy rabbitmq;

  @BeforeAll
  static void makeACertificateForTheLoopbackAddress() throws Exception {
    List<String> keytool =
        new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
    keytool.addAll(
        List.of("-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ")));
    keytool.addAll(
        List.of("-storepass", SECRET, "-keystore", folder.resolve("own.p12").toString()));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(folder.resolve("own.p12").toFile(), SECRET.toCharArray());
    tls =
        SslBundle.of(SslStoreBundle.of(keys, SECRET, null))
            .createSslContext()
            .getServerSocketFactory();
  }

  @BeforeEach
  void deploy() throws Exception {
    on = Gigs.deploy();
    mongodb = new Proxy(SERVERS.mongodb().port(), tls);
    rabbitmq = new Proxy(SERVERS.rabbitmq().port(), tls);
    on.sql()
        .execute(
            "create user %1$s identified by '%2$s' require ssl; grant all on *.* to %1$s"
                .formatted(on.property("silo.name"), SECRET));
    trustMySqlsAuthority();
  }

  @AfterEach
  void stop() {
    on.close();
    mongodb.close();
    rabbitmq.close();
  }

  @ParameterizedTest(name = "with Spring Boot''s own clients: {0}")
  @ValueSource(booleans = {true, false})
  void theUsualSettingsSecureEveryConnectionAndNoSecretIsLogged(
      boolean bootsClients, CapturedOutput output) {
    Node node = start("own.p12", "127.0.0.1", bootsClients);
    long artist = Gigs.add(on, "artist", "Before");
    node.tester().awaitDrained();

    on.sql().update("update artist set name = 'Unindexed', notes = 'Unread' where id = ?", artist);
    node.tester().assertAgreesWithModel();
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("Unindexed");

    // Failures are where addresses get printed.
    mongodb.cut();
    rabbitmq.cut();
    patiently().until(() -> problems(node).size() >= 4);
    assertThat(output.toString() + problems(node))
        .contains("is interrupted")
        .doesNotContain(SECRET, SERVERS.mongodb().password(), SERVERS.rabbitmq().password())
        .doesNotContain("Unindexed", "Unread");
  }

  @Test
  void aCertificateThatTheBundleDoesNotTrustIsRefused() {
    assertBothRefused(start("mysql.p12", "127.0.0.1", false), "certification path");
  }

  @Test
  void aCertificateForAnotherHostIsRefused() {
    assertBothRefused(start("own.p12", "localhost", false), "No name matching localhost");
  }

  private static void assertBothRefused(Node node, String cause) {
    for (String subject :
        List.of("Reading the checkpoint from MongoDB", "Receiving notices from RabbitMQ")) {
      patiently()
          .untilAsserted(() -> assertThat(problems(node).get(subject)).asString().contains(cause));
    }
  }

  private Node start(String trusted, String host, boolean bootsClients) {
    String settings =
        """
        spring.datasource.url=%s
        spring.datasource.hikari.data-source-properties.trustCertificateKeyStoreUrl=%s
        spring.datasource.hikari.data-source-properties.trustCertificateKeyStorePassword=%3$s
        spring.datasource.username=%4$s
        spring.datasource.password=%3$s
        spring.ssl.bundle.jks.servers.truststore.location=%5$s
        spring.ssl.bundle.jks.servers.truststore.password=%3$s
        spring.mongodb.uri=%6$s
        spring.mongodb.ssl.bundle=servers
        spring.rabbitmq.addresses=%7$s
        spring.rabbitmq.username=%8$s
        spring.rabbitmq.password=%9$s
        spring.rabbitmq.ssl.bundle=servers
        silo.mongodb.timeout=3s
        logging.level.root=info
        logging.level.dev.silovator=debug
        %10$s\
        """
            .formatted(
                on.property("spring.datasource.url").replace("DISABLED", "VERIFY_CA"),
                folder.resolve("mysql.p12").toUri(),
                SECRET,
                on.property("silo.name"),
                folder.resolve(trusted).toUri(),
                mongodb.in(on.property("spring.mongodb.uri")).replace("127.0.0.1", host),
                host + ":" + rabbitmq.port(),
                SERVERS.rabbitmq().username(),
                SERVERS.rabbitmq().password(),
                bootsClients ? "spring.autoconfigure.exclude=" : "");
    return on.both(settings.lines().toArray(String[]::new));
  }

  private static Map<String, Object> problems(Node node) {
    return node.bean("siloHealthIndicator", HealthIndicator.class).health().getDetails();
  }

  /** The server made its own when it first started. */
  private void trustMySqlsAuthority() throws Exception {
    try (Connection connection =
            DriverManager.getConnection(
                on.property("spring.datasource.url").replace("DISABLED", "REQUIRED"),
                on.property("silo.name"),
                SECRET);
        OutputStream file = Files.newOutputStream(folder.resolve("mysql.p12"))) {
      SSLSocket socket =
          (SSLSocket)
              connection
                  .unwrap(ConnectionImpl.class)
                  .getSession()
                  .getProtocol()
                  .getSocketConnection()
                  .getMysqlSocket();
      Certificate[] chain = socket.getSession().getPeerCertificates();
      KeyStore trust = KeyStore.getInstance("PKCS12");
      trust.load(null, null);
      trust.setCertificateEntry("authority", chain[chain.length - 1]);
      trust.store(file, SECRET.toCharArray());
    }
  }
}
