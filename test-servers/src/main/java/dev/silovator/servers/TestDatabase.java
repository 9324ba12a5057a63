package dev.silovator.servers;

import com.mysql.cj.jdbc.MysqlDataSource;
import javax.sql.DataSource;

/**
 * A database, with an account that administers its whole server.
 *
 * @param jdbcUrl has a query string already, so add settings with {@code &}
 */
public record TestDatabase(String name, String jdbcUrl, String username, String password) {
  /** Returns a source that opens a new connection each time. */
  public DataSource dataSource() {
    MysqlDataSource source = new MysqlDataSource();
    source.setUrl(jdbcUrl);
    source.setUser(username);
    source.setPassword(password);
    return source;
  }
}
