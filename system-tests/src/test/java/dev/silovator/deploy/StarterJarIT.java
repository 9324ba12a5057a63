package dev.silovator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.servers.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class StarterJarIT {
  private final Path module = Checkout.root().resolve("silo-spring-boot-starter");

  /**
   * Spring Data would parse the application's native queries with it, and refuse some valid ones.
   */
  @Test
  void putsNoJSqlParserOnTheApplicationsClassPath() throws IOException {
    assertThat(module.resolve("dependency-reduced-pom.xml"))
        .content()
        .doesNotContain("<artifactId>jsqlparser");
    try (ZipFile jar =
        new ZipFile(module.resolve("target/silo-spring-boot-starter.jar").toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .noneMatch(name -> name.startsWith("net/sf/"))
          .contains(
              "dev/silovator/shaded/jsqlparser/parser/CCJSqlParser.class",
              "META-INF/spring-configuration-metadata.json");
    }
  }

  /** They would give the application clients, and health indicators that can turn it DOWN. */
  @Test
  void bringsNoneOfBootsMongoDbAndRabbitMqModules() throws Exception {
    assertThat(module.resolve("dependency-reduced-pom.xml"))
        .content()
        .doesNotContain("<artifactId>spring-boot-mongodb", "<artifactId>spring-boot-rabbitmq");
    Path jar = module.resolve("target/silo-spring-boot-starter.jar");
    try (ZipFile entries = new ZipFile(jar.toFile())) {
      assertThat(entries.stream().map(ZipEntry::getName))
          .noneMatch(name -> name.startsWith("org/"))
          .contains(
              "dev/silovator/shaded/boot/rabbitmq/RabbitProperties.class",
              "dev/silovator/shaded/boot/mongodb/MongoProperties.class");
    }
  }
}
