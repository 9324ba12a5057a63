package dev.silovator.app.cli;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** Where the commands find the site and its database. */
record Environment(Map<String, String> variables) {

  String require(String name) {
    String value = variables.getOrDefault(name, "");
    if (value.isBlank()) {
      throw new IllegalStateException(
          name + " is not set. ./silovator sets it; see docs/site.md to run the jar by hand.");
    }
    return value;
  }

  /** Opens a connection that commits only when told to. */
  Connection connect() throws SQLException {
    Connection connection =
        DriverManager.getConnection(
            require("SPRING_DATASOURCE_URL"),
            variables.get("SPRING_DATASOURCE_USERNAME"),
            variables.get("SPRING_DATASOURCE_PASSWORD"));
    connection.setAutoCommit(false);
    return connection;
  }
}
