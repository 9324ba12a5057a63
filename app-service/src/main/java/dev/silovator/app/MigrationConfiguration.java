package dev.silovator.app;

import java.sql.Connection;
import java.sql.SQLException;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Exempts migrations from the socket timeout of requests, since one may run for minutes. */
@Configuration(proxyBeanMethods = false)
class MigrationConfiguration {
  @Bean
  FlywayConfigurationCustomizer migrationsWithoutSocketTimeout() {
    return flyway ->
        flyway.dataSource(
            new DelegatingDataSource(flyway.getDataSource()) {
              @Override
              public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                // The pool restores the timeout when the connection is returned.
                connection.setNetworkTimeout(Runnable::run, 0);
                return connection;
              }
            });
  }
}
