package dev.silovator.app.cli;

import static java.util.Objects.requireNonNullElse;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.util.Map;
import java.util.Set;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Runs a command. It exits with 0 if it did its job, 1 if it failed, and 2 for wrong usage. */
@Command(
    name = "silovator",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    version = "0.1.0",
    description = "Loads data into the live-music site. Without a command, the jar runs the site.")
public final class Cli {
  private static final Set<String> FIRST_ARGUMENTS =
      Set.of("seed", "demo", "import", "--help", "-h", "--version", "-V");

  private Cli() {}

  public static boolean handles(String[] args) {
    return args.length > 0 && FIRST_ARGUMENTS.contains(args[0]);
  }

  /** Runs a command on the process's own environment and streams, and returns its exit code. */
  public static int execute(String[] args) {
    ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.WARN);
    return commandLine(System.getenv()).execute(args);
  }

  /** Returns the commands, which find the site and its database in these variables. */
  public static CommandLine commandLine(Map<String, String> variables) {
    Environment environment = new Environment(variables);
    return new CommandLine(new Cli())
        .addSubcommand(new SeedCommand(environment))
        .addSubcommand(new DemoCommand(environment))
        .addSubcommand(new ImportCommand(environment))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler((failure, command, parsed) -> {
          command
              .getErr()
              .println(
                  command.getCommandName()
                      + " failed: "
                      + requireNonNullElse(failure.getMessage(), failure));
          return 1;
        });
  }
}
