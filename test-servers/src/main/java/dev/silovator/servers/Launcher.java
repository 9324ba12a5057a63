package dev.silovator.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs servers with the scripts behind {@code ./silovator up}. */
final class Launcher implements Engine {
  private final Path home;
  private final @Nullable Process guard;

  private Launcher(Path home, @Nullable Process guard) {
    this.home = home;
    this.guard = guard;
  }

  /** Servers that are left running, for the next test run to find. */
  static Launcher keeping(Path home) {
    return new Launcher(home.toAbsolutePath(), null);
  }

  /**
   * Servers that a guard process removes when its standard input closes. Unlike a shutdown hook,
   * that also follows a SIGKILL, and comes after the hooks that close the servers' clients.
   */
  static Launcher temporary() {
    try {
      Path home = Files.createTempDirectory("silovator-test-");
      return new Launcher(
          home, script(home, List.of("guard")).redirectOutput(Redirect.DISCARD).start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void start(Product product, List<String> flags) {
    run(List.of("start", product.launcherName), flags);
  }

  @Override
  public void stop(Product product) {
    run(List.of("stop", product.launcherName), List.of());
  }

  @Override
  public void kill(Product product) {
    run(List.of("kill", product.launcherName), List.of());
  }

  @Override
  public void wipe(Product product, List<String> flags) {
    run(List.of("wipe", product.launcherName), flags);
  }

  @Override
  public String host(Product product) {
    return "127.0.0.1";
  }

  @Override
  public int port(Product product) {
    return Integer.parseInt(Checkout.setting(home.resolve("settings"), product.name() + "_PORT"));
  }

  @Override
  public String password(Product product) {
    return Checkout.setting(home.resolve("secrets"), product.secretName);
  }

  @Override
  public String rabbitmqctl(List<String> arguments) {
    List<String> command = new ArrayList<>(List.of("rabbitmqctl"));
    command.addAll(arguments);
    return run(command, List.of());
  }

  @Override
  public void close() {
    if (guard != null) {
      try {
        guard.getOutputStream().close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      guard.onExit().join();
    }
  }

  private String run(List<String> arguments, List<String> flags) {
    ProcessBuilder script = script(home, arguments);
    // The launcher reads only the variable of the server that it starts.
    script.environment().put("MYSQL_FLAGS", String.join(" ", flags));
    script.environment().put("MONGODB_FLAGS", String.join(" ", flags));
    try {
      Process process = script.start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(
            "scripts/servers " + String.join(" ", arguments) + " failed:\n" + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ProcessBuilder script(Path home, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Checkout.root().resolve("scripts/servers").toString());
    command.addAll(arguments);
    ProcessBuilder script = new ProcessBuilder(command).redirectErrorStream(true);
    script.environment().put("SILOVATOR_HOME", home.toString());
    script.environment().remove("MYSQL_VERSION");
    return script;
  }
}
