package dev.silovator.worker.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command has: the worker, and a result that is printed as text or as JSON. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @ParentCommand Cli cli;

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  final Client worker() {
    return new Client(cli.environment);
  }

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  final void print(Object result, List<String> lines) {
    if (json) {
      out().println(Client.JSON.writeValueAsString(result));
    } else {
      lines.forEach(line -> out().println(Text.plain(line)));
    }
  }

  final void require(boolean condition, String message) {
    if (!condition) {
      throw new CommandLine.ParameterException(spec.commandLine(), message);
    }
  }
}
