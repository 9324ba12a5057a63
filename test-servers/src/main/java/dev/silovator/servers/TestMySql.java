package dev.silovator.servers;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A MySQL server with GTIDs and full row images in its binary log. */
public final class TestMySql extends TestServer {
  TestMySql(Engine engine, Product product, List<String> flags) {
    super(engine, product, flags);
  }

  @Override
  public String username() {
    return "root";
  }

  /** Creates an empty database, whose name is the prefix and a random ending. */
  public TestDatabase newDatabase(String prefix) {
    String name = TestServers.uniqueName(prefix);
    try (Connection connection = database("mysql").dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE `" + name + "`");
    } catch (SQLException e) {
      throw new IllegalStateException("Could not create the database " + name, e);
    }
    return database(name);
  }

  private TestDatabase database(String name) {
    String url =
        "jdbc:mysql://%s:%d/%s?sslMode=DISABLED&allowPublicKeyRetrieval=true"
            .formatted(host(), port(), name);
    return new TestDatabase(name, url, username(), password());
  }
}
