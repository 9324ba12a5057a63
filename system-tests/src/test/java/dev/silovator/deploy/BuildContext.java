package dev.silovator.deploy;

import dev.silovator.servers.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;

/** The files of the repository that .dockerignore lets through, which suffice for a build. */
final class BuildContext {
  private BuildContext() {}

  private record IgnoreRule(PathMatcher pattern, boolean includes) {
    static IgnoreRule parse(String line) {
      boolean includes = line.startsWith("!");
      String glob = includes ? line.substring(1) : line;
      // A pattern that matches a directory also matches everything below it.
      return new IgnoreRule(
          Checkout.root().getFileSystem().getPathMatcher("glob:{%1$s,%1$s/**}".formatted(glob)),
          includes);
    }
  }

  static void copyTo(Path context) throws IOException {
    // The last rule that matches a path decides.
    List<IgnoreRule> rules =
        ComposeFile.read(".dockerignore")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(IgnoreRule::parse)
            .toList()
            .reversed();
    Path root = Checkout.root();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).map(root::relativize).toList()) {
        if (rules.stream()
            .filter(rule -> rule.pattern().matches(file))
            .findFirst()
            .map(IgnoreRule::includes)
            .orElse(true)) {
          Files.createDirectories(context.resolve(file).getParent());
          Files.copy(root.resolve(file), context.resolve(file));
        }
      }
    }
  }
}
