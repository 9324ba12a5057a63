package dev.silovator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(200)
class InstallIT {
  @Test
  void laterBuildLeavesAnInstalledJarUnchanged(@TempDir Path checkout, @TempDir Path repository)
      throws IOException {
    BuildContext.copyTo(checkout);
    String install =
        "mvn -B -Dquick -pl shared-events install -Dmaven.repo.local='%s' -Dmaven.repo.local.tail='%s'"
            .formatted(repository, System.getProperty("localRepository"));
    Run.of(Run.script("/bin/sh", Map.of(), "-c", install).directory(checkout.toFile())).succeeds();

    Files.writeString(checkout.resolve("shared-events/target/shared-events-0.1.0.jar"), "rebuilt");

    assertThat(repository.resolve("dev/silovator/shared-events/0.1.0/shared-events-0.1.0.jar"))
        .binaryContent()
        .startsWith('P', 'K');
  }
}
