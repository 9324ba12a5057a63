package dev.silovator.mysql;

import java.util.Map;
import java.util.Properties;

/**
 * How the application reaches MySQL, for the connections that cannot come from its pool.
 *
 * @param jdbcUrl a Connector/J URL, with any TLS settings
 * @param username empty where the URL has it
 * @param password empty where the URL has it, or there is none
 * @param properties the driver's settings that are not in the URL, which can be those of TLS too
 */
public record MySqlAccount(
    String jdbcUrl, String username, String password, Map<Object, Object> properties) {
  public MySqlAccount(String jdbcUrl, String username, String password) {
    this(jdbcUrl, username, password, Map.of());
  }

  /** Returns the driver's settings with the credentials. An empty one would override the URL's. */
  public Properties connectionProperties() {
    Properties all = new Properties();
    all.putAll(properties);
    if (!username.isEmpty()) {
      all.setProperty("user", username);
    }
    if (!password.isEmpty()) {
      all.setProperty("password", password);
    }
    return all;
  }

  /** Names only the user, since a URL can hold passwords too. */
  @Override
  public String toString() {
    return "MySqlAccount[username=" + username + "]";
  }
}
