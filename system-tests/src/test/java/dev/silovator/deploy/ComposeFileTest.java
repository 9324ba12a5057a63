package dev.silovator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.servers.TestMongoDb;
import org.junit.jupiter.api.Test;

class ComposeFileTest {
  private final ComposeFile compose = new ComposeFile();

  @Test
  void serversHaveTheLaunchersVersions() {
    assertThat(ComposeFile.read("scripts/versions.env").lines())
        .contains(
            compose.image("mysql").replace("mysql:", "MYSQL_IMAGE_VERSION="),
            compose.image("mongodb").replace("mongo:", "MONGODB_VERSION="),
            compose.image("rabbitmq").replace("rabbitmq:", "RABBITMQ_VERSION="));
  }

  @Test
  void usesNamedVolumesAndNoBindMount() {
    assertThat(compose.names().stream().flatMap(name -> compose.list(name, "volumes").stream()))
        .isNotEmpty()
        .allMatch(volume -> volume.matches("[a-z]+:/.*"));
  }

  @Test
  void mongoDbRunsWithoutPerCpuCaches() {
    assertThat(compose.environment("mongodb"))
        .containsEntry("GLIBC_TUNABLES", TestMongoDb.GLIBC_TUNABLES);
  }

  @Test
  void mysqlHasTheLaunchersFlags() {
    assertThat(ComposeFile.read("scripts/mysql.flags").lines())
        .containsExactlyElementsOf(compose.list("mysql", "command"));
  }

  @Test
  void onlyTheAppAndTheWorkerArePublishedAndOnlyOnLoopback() {
    assertThat(compose.names().stream().flatMap(name -> compose.list(name, "ports").stream()))
        .containsExactlyInAnyOrder("127.0.0.1:8080:8080", "127.0.0.1:8081:8081");
  }
}
