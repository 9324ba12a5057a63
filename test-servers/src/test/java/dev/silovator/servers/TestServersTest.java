package dev.silovator.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TestServersTest {
  private static final TestServers servers = TestServers.isolated();
  private static Map<String, String> properties;

  @BeforeAll
  static void startAllThree() {
    properties = servers.springProperties("first");
  }

  @AfterAll
  static void closingLeavesNothingListening() {
    List<Integer> ports =
        List.of(servers.mysql().port(), servers.mongodb().port(), servers.rabbitmq().port());
    servers.close();
    for (int port : ports) {
      assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void eachApplicationGetsItsOwnNames() {
    Map<String, String> other = servers.springProperties("first");
    for (String key : List.of("spring.datasource.url", "spring.mongodb.uri", "silo.name")) {
      assertThat(other.get(key)).isNotEqualTo(properties.get(key));
    }
  }

  @Test
  void mysqlKeepsItsDataAndSettingsThroughAKill() throws SQLException {
    TestDatabase database = servers.mysql().newDatabase("kept");
    servers.mysql().kill();
    assertThatThrownBy(() -> database.dataSource().getConnection())
        .isInstanceOf(SQLException.class);
    servers.mysql().start();
    try (Connection connection = database.dataSource().getConnection();
        Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT CONCAT_WS(' ', DATABASE(), @@gtid_mode, @@binlog_row_metadata)")) {
      assertThat(row.next()).isTrue();
      assertThat(row.getString(1)).isEqualTo(database.name() + " ON FULL");
    }
  }

  @Test
  void wipedMongoDbIsEmptyAtTheSameAddress() {
    String uri = servers.mongodb().uri("wiped");
    try (MongoClient client = MongoClients.create(uri)) {
      client.getDatabase("wiped").getCollection("things").insertOne(new Document());
    }
    servers.mongodb().wipe();
    try (MongoClient client = MongoClients.create(uri)) {
      assertThat(client.getDatabase("wiped").getCollection("things").countDocuments()).isZero();
    }
  }

  @Test
  void mongoDbRefusesAClientWithNoPassword() {
    try (MongoClient client =
        MongoClients.create("mongodb://127.0.0.1:" + servers.mongodb().port())) {
      assertThatThrownBy(() -> client.getDatabase("any").getCollection("things").countDocuments())
          .isInstanceOf(MongoCommandException.class)
          .hasMessageContaining("Unauthorized");
    }
  }

  @Test
  void rabbitMqComesBackFromAKillWithNoGuestAccount() {
    servers.rabbitmq().kill();
    servers.rabbitmq().start();
    assertThat(servers.rabbitmq().ctl("list_users")).contains("silovator").doesNotContain("guest");
  }
}
