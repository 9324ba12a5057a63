package dev.silovator.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The programs other than servers that tests run. */
public final class Programs {
  private Programs() {}

  /** Returns a program from the PATH, or else installs the conda-forge package of its name. */
  public static File find(String name) {
    try {
      Process finding =
          new ProcessBuilder(Checkout.root().resolve("scripts/program").toString(), name)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      String path = new String(finding.getInputStream().readAllBytes(), UTF_8).strip();
      if (finding.waitFor() != 0) {
        throw new IllegalStateException(
            "Could not find or install " + name + "; the reason is above.");
      }
      return new File(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  static Optional<File> onThePath(String... names) {
    return Stream.of(names)
        .flatMap(name ->
            Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst();
  }
}
