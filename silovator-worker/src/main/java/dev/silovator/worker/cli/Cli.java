package dev.silovator.worker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silovator.worker.status.Status;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line's entry point. It runs from the plain jar and its dependencies. */
@Command(
    name = "silovator",
    description = "Asks the worker at WORKER_URL, with ADMIN_TOKEN.",
    subcommands = {
      StatusCommand.class, JobCommand.Rebuild.class, JobCommand.Replay.class,
          JobCommand.Audit.class,
      ExplainCommand.class, TailCommand.class, DoctorCommand.class, JobsCommand.class,
      FailedCommand.class, RetryCommand.class, SwitchCommand.class
    })
public final class Cli {
  /** The exit code for misuse, and for a question that could not be answered. */
  static final int UNKNOWN = 2;

  final Map<String, String> environment;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Cli(Map<String, String> environment) {
    this.environment = environment;
  }

  public static void main(String[] arguments) {
    // Loading Jackson takes as long as parsing the arguments, so the two overlap.
    Thread warming = new Thread(() -> Client.JSON.readerFor(Status.class));
    warming.setDaemon(true);
    warming.start();
    if (List.of(arguments).contains("doctor")) {
      Doctor.quietLogs();
    }
    System.exit(
        run(
            System.getenv(),
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            arguments));
  }

  /**
   * Runs one command, and returns its exit code. Results go to {@code out}, progress to {@code
   * err}.
   */
  public static int run(
      Map<String, String> environment, PrintWriter out, PrintWriter err, String... arguments) {
    return new CommandLine(new Cli(environment))
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler((failure, command, parsed) -> {
          err.println(
              failure instanceof Client.Failure
                  ? Text.plain(String.valueOf(failure.getMessage()))
                  : failure);
          return UNKNOWN;
        })
        .execute(arguments);
  }
}
