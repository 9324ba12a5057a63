package dev.silovator.servers;

import java.util.ArrayList;
import java.util.List;

/** The servers that a set can hold, with the names that the launcher knows them by. */
enum Product {
  MYSQL("mysql", "MYSQL_ROOT_PASSWORD"),
  MYSQL_8_4("mysql-8.4", "MYSQL_ROOT_PASSWORD"),
  MYSQL_8_0("mysql-8.0", "MYSQL_ROOT_PASSWORD"),
  MONGODB("mongodb", "MONGODB_PASSWORD"),
  RABBITMQ("rabbitmq", "RABBITMQ_PASSWORD");

  final String launcherName;
  final String secretName;

  Product(String launcherName, String secretName) {
    this.launcherName = launcherName;
    this.secretName = secretName;
  }

  String version() {
    return switch (this) {
      case MYSQL -> Checkout.version("MYSQL_DEFAULT_VERSION");
      case MYSQL_8_4 -> "8.4";
      case MYSQL_8_0 -> "8.0";
      case MONGODB, RABBITMQ -> Checkout.version(name() + "_VERSION");
    };
  }

  /** conda-forge has no build of MySQL's LTS release, and the image of its last is unmaintained. */
  String getImageVersion() {
    return this == MYSQL ? Checkout.version("MYSQL_IMAGE_VERSION") : version();
  }

  /** The site's flags, then those that trade durability in a power cut for speed. */
  List<String> testFlags() {
    return switch (this) {
      case MYSQL, MYSQL_8_4, MYSQL_8_0 -> {
        List<String> flags = new ArrayList<>(Checkout.lines("scripts/mysql.flags"));
        flags.addAll(Checkout.lines("scripts/mysql-test.flags"));
        yield flags;
      }
      case MONGODB ->
          List.of(
              "--wiredTigerCacheSizeGB=0.5",
              "--setParameter=enableTestCommands=1",
              "--setParameter=diagnosticDataCollectionEnabled=false");
      case RABBITMQ -> List.of();
    };
  }
}
