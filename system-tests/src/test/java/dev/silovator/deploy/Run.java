package dev.silovator.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.servers.Checkout;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A finished run of one of the repository's scripts, with its output and errors as one text. */
record Run(int exitCode, String output) {
  /** The script sees this JVM's java, and none of the developer's own settings for the site. */
  static ProcessBuilder script(String path, Map<String, String> environment, String... arguments) {
    List<String> command = new ArrayList<>(List.of(Checkout.root().resolve(path).toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder script = new ProcessBuilder(command).redirectErrorStream(true);
    Map<String, String> variables = script.environment();
    variables.keySet().removeIf(name -> name.matches("(SPRING|SILO|SERVER|MYSQL|JAVA)_.*"));
    variables.put(
        "PATH",
        System.getProperty("java.home") + "/bin" + File.pathSeparator + variables.get("PATH"));
    variables.putAll(environment);
    return script;
  }

  static Run of(ProcessBuilder script) {
    return of(script, "");
  }

  static Run of(ProcessBuilder script, String input) {
    try {
      Process process = script.start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Run(process.onExit().join().exitValue(), output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Asserts success, and returns the output. */
  String succeeds() {
    assertThat(exitCode).as("exit code, after:%n%s", output).isZero();
    return output;
  }

  /** Asserts failure, and returns the output. */
  String fails() {
    assertThat(exitCode).as("exit code, after:%n%s", output).isNotZero();
    return output;
  }
}
