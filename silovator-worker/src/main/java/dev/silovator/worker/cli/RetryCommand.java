package dev.silovator.worker.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
    name = "retry",
    description =
        "Builds failed documents again, now. Without a silo it also delivers listeners' dead letters again, and clears the list of malformed events.")
final class RetryCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "SILO", description = "One silo; by default all.")
  @Nullable String silo;

  @Override
  public Integer call() {
    JsonNode result = worker().post(JsonNode.class, "retry", "silo", silo);
    long deadLetterCount = result.path("deadLetters").asLong(0);
    print(
        result,
        List.of(
            "Queued "
                + Text.count(result.path("retried").asLong(), "document")
                + (deadLetterCount == 0 ? "" : " and " + Text.count(deadLetterCount, "dead letter"))
                + ". `status --wait 60` tells how they fare."));
    return 0;
  }
}
