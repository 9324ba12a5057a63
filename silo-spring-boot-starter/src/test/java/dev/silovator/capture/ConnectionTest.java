package dev.silovator.capture;

import static dev.silovator.capture.Capture.inBackground;
import static dev.silovator.capture.Capture.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.mysql.cj.jdbc.ConnectionImpl;
import dev.silovator.events.Event;
import dev.silovator.mysql.MySqlAccount;
import dev.silovator.servers.TestMySql;
import dev.silovator.servers.TestServers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionTest {
  private final Capture capture = new Capture().sql("create table t (id int primary key)");
  private final List<Event> events = new CopyOnWriteArrayList<>();

  @AfterEach
  void close() {
    capture.close();
  }

  static void assertFails(CompletableFuture<Void> run, String reason) {
    assertThat(run)
        .failsWithin(Duration.ofSeconds(10))
        .withThrowableThat()
        .havingCause()
        .isInstanceOf(IOException.class)
        .withMessageContaining(reason);
  }

  @Test
  void tlsVerifiesTheAuthorityThatTheUrlTrusts(@TempDir Path folder) throws Exception {
    capture.sql(
        "create user $db identified with caching_sha2_password by 'pässword' require ssl",
        "grant replication slave on *.* to $db",
        "grant select on $db.* to $db");
    String user = capture.database.name();
    String url = capture.database.jdbcUrl().replace("sslMode=DISABLED", "sslMode=VERIFY_CA");
    assertFails(run(new MySqlAccount(url, user, "pässword")), "Could not open");
    assertThat(events).isEmpty();

    String trust =
        "&trustCertificateKeyStorePassword=secret&trustCertificateKeyStoreUrl="
            + trustStore(folder).toUri();
    capture.start(new MySqlAccount(url + trust, user, "pässword"), capture.executed());
    assertThat(capture.summary("insert into t values (1)")).containsExactly("t.create");
    // The tail's short waits time out inside TLS, which must leave the stream readable.
    int heard = capture.events().size();
    soon().until(() -> capture.events().size() > heard);
    assertThat(capture.summary("delete from t")).containsExactly("t.delete");
  }

  @Test
  void urlOfSeveralHostsLeadsToTheApplicationsServer() {
    TestMySql other = TestServers.shared().mysql("8.4");
    String name = capture.database.name();
    try (Capture elsewhere = new Capture(other).sql("create database " + name)) {
      String first =
          "//(host=%s,port=%d,user=root,password=%s),"
              .formatted(other.host(), other.port(), elsewhere.database.password());
      MySqlAccount direct = capture.account();
      String url = direct.jdbcUrl().replace("//", first) + "&useCompression=true";
      capture.start(
          new MySqlAccount(url, direct.username(), direct.password()), capture.executed());
      assertThat(capture.summary("insert into t values (1)")).containsExactly("t.create");
      assertFails(run(elsewhere.account()), "no host in the JDBC URL");
    }
  }

  @Test
  void tailsDoNotEvictEachOther() {
    try (Capture other = new Capture().start()) {
      capture.start();
      assertThat(capture.summary("insert into t values (1)")).containsExactly("t.create");
      assertThat(other.summary("create table u (id int)")).containsExactly("u.schema");
    }
  }

  @Test
  void accountThatMayNotReadTheLogIsToldSo() {
    capture.sql("create user $db identified by 'x'", "grant select on $db.* to $db");
    MySqlAccount account =
        new MySqlAccount(capture.database.jdbcUrl(), capture.database.name(), "x");
    assertFails(run(account), "REPLICATION SLAVE");
    assertThat(events).isEmpty();
  }

  @Test
  void failingSinkEndsTheRun() {
    EventSink sink =
        event -> {
          throw new IOException("the broker is away");
        };
    assertFails(
        inBackground(capture.tail(capture.account(), capture.executed(), sink)), "broker is away");
  }

  @Test
  void cutConnectionEndsTheRun() throws IOException {
    try (Relay relay = new Relay(capture.account())) {
      CompletableFuture<Void> run = run(relay.account());
      soon().until(() -> !events.isEmpty());
      relay.cut();
      assertFails(run, "onnection");
    }
  }

  @Test
  void silentConnectionEndsTheRunButAnIdleOneLasts() throws IOException {
    capture.start();
    try (Relay relay = new Relay(capture.account())) {
      CompletableFuture<Void> run = run(relay.account());
      soon().until(() -> !events.isEmpty());
      relay.silence();
      assertFails(run, "silent");
    }
    assertThat(capture.summary("insert into t values (1)")).containsExactly("t.create");
  }

  @Test
  void closingEndsARunThatIsStillConnecting() throws IOException {
    try (Relay relay = new Relay(capture.account())) {
      relay.silence();
      BinlogTail tail = capture.tail(relay.account(), capture.executed(), events::add);
      CompletableFuture<Void> run = inBackground(tail);
      soon().until(relay::hasClient);
      tail.close();
      assertThat(run).succeedsWithin(Duration.ofSeconds(1));
    }
  }

  @Test
  void closedTailEmitsNothing() throws IOException {
    BinlogTail tail = capture.tail(capture.account(), capture.executed(), events::add);
    tail.close();
    tail.run();
    assertThat(events).isEmpty();
  }

  @Test
  void accountPrintsNoPassword() {
    assertThat(new MySqlAccount("jdbc:mysql://db/x?password=hush", "app", "hush").toString())
        .contains("app")
        .doesNotContain("hush");
  }

  private CompletableFuture<Void> run(MySqlAccount account) {
    return inBackground(capture.tail(account, capture.executed(), events::add));
  }

  /** Returns a store of the authority that the server generated for itself. */
  private Path trustStore(Path folder) throws Exception {
    MySqlAccount root = capture.account();
    String url = root.jdbcUrl().replace("sslMode=DISABLED", "sslMode=REQUIRED");
    Path file = folder.resolve("trust.p12");
    try (Connection connection =
            DriverManager.getConnection(url, root.username(), root.password());
        OutputStream out = Files.newOutputStream(file)) {
      var protocol = connection.unwrap(ConnectionImpl.class).getSession().getProtocol();
      SSLSocket socket = (SSLSocket) protocol.getSocketConnection().getMysqlSocket();
      Certificate[] chain = socket.getSession().getPeerCertificates();
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setCertificateEntry("authority", chain[chain.length - 1]);
      store.store(out, "secret".toCharArray());
    }
    return file;
  }
}
