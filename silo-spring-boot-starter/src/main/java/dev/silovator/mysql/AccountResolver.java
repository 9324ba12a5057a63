package dev.silovator.mysql;

import static java.util.Objects.requireNonNullElse;

import com.mysql.cj.conf.ConnectionUrl;
import com.mysql.cj.conf.PropertyDefinitions;
import com.mysql.cj.conf.PropertyKey;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariCredentialsProvider;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.Credentials;
import dev.silovator.settings.Misconfigured;
import dev.silovator.settings.SiloProperties;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.jdbc.DataSourceBuilder;

/**
 * Derives the library's connection settings from the application's data source. Each call reads
 * them again, so new connections follow a rotated password.
 */
final class AccountResolver {
  /** The categories of driver properties that change the values that a query returns. */
  private static final Set<String> VALUE_CATEGORIES =
      Set.of(
          PropertyDefinitions.CATEGORY_SESSION,
          PropertyDefinitions.CATEGORY_DATETIMES,
          PropertyDefinitions.CATEGORY_RESULT_SETS,
          PropertyDefinitions.CATEGORY_BLOBS);

  private final Supplier<HikariConfig> applicationConfig;
  private final SiloProperties.Mysql overrides;

  AccountResolver(DataSourceGraph application, SiloProperties.Mysql overrides) {
    this.overrides = overrides;
    HikariDataSource pool = application.findHikariPool();
    if (pool != null) {
      this.applicationConfig = () -> pool;
    } else if (overrides.url() != null) {
      this.applicationConfig = HikariConfig::new;
    } else {
      this.applicationConfig =
          () ->
              DataSourceBuilder.derivedFrom(application.getFirstLeaf())
                  .type(HikariDataSource.class)
                  .build();
    }
  }

  /** Returns the URL of the server that takes the writes. */
  String getPrimaryUrl() {
    String url = overrides.url() != null ? overrides.url() : applicationConfig.get().getJdbcUrl();
    if (url == null || !url.startsWith("jdbc:mysql")) {
      throw new Misconfigured(
          "Silos need MySQL, and the data source has no jdbc:mysql URL. Set silo.mysql.url, or silo.enabled=false to compute presenters from the model.");
    }
    return url;
  }

  MySqlAccount resolveAccount(String url) {
    HikariConfig config = applicationConfig.get();
    HikariCredentialsProvider provider = config.getCredentialsProvider();
    Credentials credentials =
        provider != null ? provider.getCredentials() : config.getCredentials();
    Map<Object, Object> properties = new HashMap<>(parseValueProperties(config.getJdbcUrl()));
    properties.putAll(parseValueProperties(url));
    properties.putAll(config.getDataSourceProperties());
    if (config.getCatalog() != null) {
      properties.put(PropertyKey.DBNAME.getKeyName(), config.getCatalog());
    }
    return new MySqlAccount(
        url,
        requireNonNullElse(overrides.username(), requireNonNullElse(credentials.getUsername(), "")),
        requireNonNullElse(overrides.password(), requireNonNullElse(credentials.getPassword(), "")),
        properties);
  }

  @Nullable String getInitSql() {
    return applicationConfig.get().getConnectionInitSql();
  }

  /** Reads only the query string, since the application's URL may be that of a wrapping driver. */
  private static Map<String, String> parseValueProperties(@Nullable String url) {
    if (url == null || !url.contains("?")) {
      return Map.of();
    }
    Map<String, String> properties =
        new HashMap<>(
            ConnectionUrl.getConnectionUrlInstance(
                    "jdbc:mysql:///" + url.substring(url.indexOf('?')), null)
                .getOriginalProperties());
    properties.keySet().removeIf(name -> !affectsValues(name));
    return Map.copyOf(properties);
  }

  private static boolean affectsValues(String propertyName) {
    PropertyKey key = PropertyKey.fromValue(propertyName);
    var definition = key == null ? null : PropertyDefinitions.getPropertyDefinition(key);
    return definition != null && VALUE_CATEGORIES.contains(definition.getCategory());
  }
}
