package dev.silovator.app;

import dev.silovator.servers.TestServers;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The running site that all tests share: real servers, silos enabled, and no worker. */
final class Site {
  static final String ADMIN_TOKEN = UUID.randomUUID().toString();
  static final String PASSWORD = "a long enough password";

  private static final AtomicInteger NAMES = new AtomicInteger();
  private static final Map<String, String> SETTINGS = TestServers.shared().springProperties("site");
  private static final ConfigurableApplicationContext CONTEXT = start(SETTINGS, ADMIN_TOKEN);

  static final String URL = urlOf(CONTEXT);

  private Site() {}

  static ConfigurableApplicationContext start(Map<String, String> settings, String adminToken) {
    Map<String, String> all =
        new HashMap<>(
            Map.of(
                "server.port",
                "0",
                "server.address",
                "127.0.0.1",
                "ADMIN_TOKEN",
                adminToken,
                "silo.worker.enabled",
                "false",
                "logging.level.root",
                "warn"));
    all.putAll(settings);
    return new SpringApplicationBuilder(AppService.class)
        .run(all.entrySet().stream().map(setting -> "--" + setting).toArray(String[]::new));
  }

  static String urlOf(ConfigurableApplicationContext context) {
    return "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
  }

  static JdbcClient sql() {
    return CONTEXT.getBean(JdbcClient.class);
  }

  static ConfigurableApplicationContext context() {
    return CONTEXT;
  }

  /** Returns a name that no other test uses. */
  static String unique(String stem) {
    return stem + NAMES.incrementAndGet();
  }

  /** Returns a value that changes when any row of the site's tables does. */
  static Object checksum() {
    return sql()
        .sql(
            "checksum table artist, venue, concert, performance, user_account, attendance, review, api_token, invitation")
        .query()
        .listOfRows();
  }
}
