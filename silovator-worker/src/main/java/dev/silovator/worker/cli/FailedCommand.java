package dev.silovator.worker.cli;

import dev.silovator.worker.listener.DeadLetter;
import dev.silovator.worker.status.Failures;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "failed",
    description =
        "Lists the documents whose last build failed, malformed events, and listeners' dead letters.",
    footer = "%nExits 1 if there are any.")
final class FailedCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "SILO", description = "One silo; by default all.")
  @Nullable String silo;

  @Override
  public Integer call() {
    Failures failures = worker().get(Failures.class, "failed", "silo", silo);
    List<String> lines = new ArrayList<>();
    for (Failures.Failure failure : failures.documents()) {
      lines.add(
          "%s/%s  %s after %s: %s"
              .formatted(
                  failure.silo(),
                  failure.key(),
                  failure.parked() ? "parked" : "failing",
                  Text.count(failure.attempts(), "attempt"),
                  failure.error()));
    }
    if (failures.total() > failures.documents().size()) {
      lines.add(
          "... and " + Text.number(failures.total() - failures.documents().size()) + " more.");
    }
    failures
        .malformed()
        .forEach(message ->
            lines.add(
                "Malformed event at offset %d, %s: %s"
                    .formatted(message.offset(), message.time(), message.problem())));
    for (DeadLetter letter : failures.deadLetters()) {
      lines.add(
          "Dead letter of %s, %s: %s"
              .formatted(letter.listener(), letter.change(), letter.error()));
    }
    print(failures, lines.isEmpty() ? List.of("Nothing has failed.") : lines);
    return lines.isEmpty() ? 0 : 1;
  }
}
