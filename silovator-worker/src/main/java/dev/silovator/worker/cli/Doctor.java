package dev.silovator.worker.cli;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoServerException;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import com.rabbitmq.client.ShutdownSignalException;
import dev.silovator.autoconfigure.Servers;
import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.capture.ServerRequirements;
import dev.silovator.loop.Outage;
import dev.silovator.mysql.MySqlAccount;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Store;
import dev.silovator.worker.status.Status;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.boot.autoconfigure.ssl.PropertiesSslBundle;
import org.springframework.boot.autoconfigure.ssl.SslProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.ssl.NoSuchSslBundleException;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Examines the servers as a worker with the same environment would reach them. */
final class Doctor {
  private static final int ACCESS_DENIED = 1045;
  private static final int DATABASE_DENIED = 1044;
  private static final int NO_DATABASE = 1049;
  private static final String DEFINE_BUNDLE = "Define it by SPRING_SSL_BUNDLE_* variables.";

  private final Map<String, String> variables;
  private final StandardEnvironment environment = new StandardEnvironment();
  private final SiloProperties settings;
  private final Servers servers;

  /**
   * One thing that was looked at.
   *
   * @param verdict ok, warning or fault
   * @param subject the server or process
   * @param finding what was found
   * @param fix what mends it, or null
   */
  record Check(String verdict, String subject, String finding, @Nullable String fix) {
    static Check ok(String subject, String finding) {
      return new Check("ok", subject, finding, null);
    }

    static Check fault(String subject, String finding, String fix) {
      return new Check("fault", subject, finding, fix);
    }

    boolean isFault() {
      return verdict.equals("fault");
    }
  }

  Doctor(Map<String, String> variables) {
    String source = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    environment
        .getPropertySources()
        .replace(source, new SystemEnvironmentPropertySource(source, new HashMap<>(variables)));
    ConfigurationPropertySources.attach(environment);
    this.variables = variables;
    this.settings = Binder.get(environment).bindOrCreate("silo", SiloProperties.class);
    this.servers =
        new Servers(
            settings,
            environment,
            new StaticListableBeanFactory(Map.of("sslBundles", bindSslBundles())));
  }

  /** Silences the drivers, which would log to the terminal what the checks report. */
  static void quietLogs() {
    LoggingSystem.get(Doctor.class.getClassLoader())
        .setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.OFF);
  }

  List<Check> examine() {
    List<Check> checks = new ArrayList<>(mysql());
    checks.add(mongodb());
    checks.add(rabbitmq());
    checks.add(worker());
    return checks;
  }

  private List<Check> mysql() {
    String url = setting(settings.mysql().url(), "url");
    if (!url.startsWith("jdbc:mysql:")) {
      return List.of(
          Check.fault(
              "mysql",
              "There is no MySQL address.",
              "Set SPRING_DATASOURCE_URL to jdbc:mysql://HOST:PORT/DATABASE."));
    }
    Properties account =
        new MySqlAccount(
                url,
                setting(settings.mysql().username(), "username"),
                setting(settings.mysql().password(), "password"),
                Map.of("connectTimeout", "3000", "socketTimeout", "10000"))
            .connectionProperties();
    try (Connection connection = DriverManager.getConnection(url, account)) {
      JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
      List<Check> checks = new ArrayList<>();
      ServerRequirements.check(jdbc)
          .forEach(fault -> checks.add(Check.fault("mysql", fault.problem(), fault.fix())));
      if (checks.isEmpty()) {
        checks.add(
            Check.ok(
                "mysql",
                "Version "
                    + connection.getMetaData().getDatabaseProductVersion()
                    + " logs what is needed, and the account may read the log."));
      }
      ServerRequirements.findWarnings(jdbc)
          .forEach(
              fault -> checks.add(new Check("warning", "mysql", fault.problem(), fault.fix())));
      return List.copyOf(checks);
    } catch (SQLException | DataAccessException e) {
      String fix =
          switch (e instanceof SQLException refusal ? refusal.getErrorCode() : 0) {
            case ACCESS_DENIED ->
                "Correct SPRING_DATASOURCE_USERNAME and SPRING_DATASOURCE_PASSWORD.";
            case DATABASE_DENIED, NO_DATABASE ->
                "Create the database and grant it to the account, or correct its name in SPRING_DATASOURCE_URL.";
            default -> "Start MySQL, or correct SPRING_DATASOURCE_URL.";
          };
      return List.of(Check.fault("mysql", "Could not connect: " + Outage.describe(e), fix));
    }
  }

  private Check mongodb() {
    try (Store store = servers.store()) {
      // Asks for the right to write, and for a majority, without writing anything.
      store.state("checkpoint").updateOne(Filters.eq("doctor"), Updates.set("seen", true));
      return store
          .findMissingCapability()
          .map(missing -> Check.fault("mongodb", "It lacks a feature.", missing))
          .orElse(Check.ok("mongodb", "The account may read and write."));
    } catch (NoSuchSslBundleException e) {
      return Check.fault("mongodb", String.valueOf(e.getMessage()), DEFINE_BUNDLE);
    } catch (MongoSecurityException | MongoServerException e) {
      return Check.fault(
          "mongodb",
          "It refuses: " + Outage.describe(e),
          "Correct the account in SPRING_MONGODB_URI, and grant it readWrite on the database.");
    } catch (MongoException e) {
      return Check.fault(
          "mongodb",
          "Could not connect: " + Outage.describe(e),
          "Start MongoDB, or correct SPRING_MONGODB_URI.");
    } catch (IllegalArgumentException e) {
      // Without the message, which may quote the password.
      return Check.fault(
          "mongodb",
          "The address is not valid.",
          "Set SPRING_MONGODB_URI to mongodb://USER:PASSWORD@HOST:PORT/DATABASE.");
    }
  }

  private Check rabbitmq() {
    try {
      Broker broker = servers.broker();
      try (Link link = broker.connect("doctor")) {
        // A broker in alarm shows it only to a connection that publishes. No queue is bound here.
        String probe = settings.name() + ".doctor";
        link.channel().exchangeDeclare(probe, "fanout");
        link.channel().confirmSelect();
        try {
          // The broker may confirm the first message, and block the connection only after it.
          for (int i = 0; i < 2; i++) {
            link.channel().basicPublish(probe, "", null, new byte[0]);
            link.channel().waitForConfirms(3000);
          }
        } catch (TimeoutException _) {
          return Check.fault(
              "rabbitmq",
              "It accepts no messages.",
              requireNonNullElse(link.describeAlarm(), "Read the broker's log for the cause."));
        }
        link.channel().exchangeDelete(probe);
      }
      return broker
          .findMissingCapability()
          .map(missing -> Check.fault("rabbitmq", "It lacks a feature.", missing))
          .orElse(Check.ok("rabbitmq", "The account may declare and publish."));
    } catch (NoSuchSslBundleException e) {
      return Check.fault("rabbitmq", String.valueOf(e.getMessage()), DEFINE_BUNDLE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    } catch (IOException | ShutdownSignalException | IllegalArgumentException e) {
      String cause = Outage.describe(e);
      return Check.fault(
          "rabbitmq",
          "Could not connect: " + cause,
          cause.contains("ACCESS_REFUSED") || cause.contains("NOT_ALLOWED")
              ? "Correct the account and virtual host in SPRING_RABBITMQ_ADDRESSES, and permit it everything named "
                  + settings.name()
                  + ".* and amq.gen-*."
              : "Start RabbitMQ, or correct SPRING_RABBITMQ_ADDRESSES.");
    }
  }

  /** Processes come and go, so only a wrong setting is a fault. */
  private Check worker() {
    try {
      return new Client(variables)
          .within(Duration.ofSeconds(15))
          .get(Status.class, "status")
          .stalled()
          .map(stage -> new Check("warning", "worker", StatusCommand.describe(stage), null))
          .orElse(Check.ok("worker", "It answers, and no stage is stalled."));
    } catch (Client.Failure e) {
      return new Check(
          e.passing ? "warning" : "fault",
          "worker",
          String.valueOf(e.getMessage()),
          e.passing
              ? "Start the worker, or correct WORKER_URL."
              : "Correct WORKER_URL and ADMIN_TOKEN.");
    }
  }

  private SslBundles bindSslBundles() {
    SslProperties.Bundles bundles =
        Binder.get(environment).bindOrCreate("spring.ssl", SslProperties.class).getBundle();
    DefaultSslBundleRegistry registry = new DefaultSslBundleRegistry();
    bundles
        .getJks()
        .forEach((name, jks) -> registry.registerBundle(name, PropertiesSslBundle.get(jks)));
    bundles
        .getPem()
        .forEach((name, pem) -> registry.registerBundle(name, PropertiesSslBundle.get(pem)));
    return registry;
  }

  private String setting(@Nullable String own, String name) {
    return own != null ? own : environment.getProperty("spring.datasource." + name, "");
  }
}
