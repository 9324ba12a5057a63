package dev.silovator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Dockerfile's build stage without an engine, on a copy of the build context. */
@Timeout(400)
class DockerfileIT {
  private final Dockerfile dockerfile = new Dockerfile();

  @TempDir private Path context;

  @Test
  void buildStageProducesEveryFileThatTheImagesCopy() throws IOException {
    BuildContext.copyTo(context);
    assertThat(context.resolve("docs")).doesNotExist();

    List<List<String>> commands = selectArguments(dockerfile.getInstructions("build"), "RUN");
    assertThat(commands).isNotEmpty();
    for (List<String> command : commands) {
      Run.of(
              Run.script("/bin/sh", Map.of(), "-c", String.join(" ", command))
                  .directory(context.toFile()))
          .succeeds();
    }

    String workDirectory =
        selectArguments(dockerfile.getInstructions("build"), "WORKDIR").getFirst().getFirst();
    assertThat(
            selectArguments(dockerfile.getInstructions(), "COPY").stream()
                .flatMap(paths -> paths.subList(0, paths.size() - 1).stream())
                .map(source -> context.resolve(source.replace(workDirectory + "/", ""))))
        .hasSizeGreaterThan(2)
        .allSatisfy(source -> assertThat(source).exists());
  }

  /** Returns the arguments, without leading options, of each instruction with {@code keyword}. */
  private static List<List<String>> selectArguments(
      List<List<String>> instructions, String keyword) {
    return instructions.stream()
        .filter(words -> words.getFirst().equals(keyword))
        .map(words -> words.stream().skip(1).dropWhile(word -> word.startsWith("--")).toList())
        .toList();
  }
}
