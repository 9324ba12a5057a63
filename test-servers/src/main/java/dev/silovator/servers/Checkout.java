package dev.silovator.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The repository that the tests run in, found by walking up from the working directory. */
public final class Checkout {
  private Checkout() {}

  public static Path root() {
    Path start = Path.of("").toAbsolutePath();
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve("scripts/servers"))) {
        return folder;
      }
    }
    throw new IllegalStateException(
        "Found no scripts/servers in or above " + start + "; run the tests inside the repository.");
  }

  static List<String> lines(String relativePath) {
    return lines(root().resolve(relativePath));
  }

  static String version(String name) {
    return setting(root().resolve("scripts/versions.env"), name);
  }

  /** Reads one value from a file of {@code NAME=value} lines. */
  static String setting(Path file, String name) {
    return lines(file).stream()
        .filter(line -> line.startsWith(name + "="))
        .map(line -> line.substring(name.length() + 1))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(file + " does not set " + name));
  }

  private static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
