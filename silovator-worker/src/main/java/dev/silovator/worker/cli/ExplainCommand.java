package dev.silovator.worker.cli;

import dev.silovator.worker.status.Explanation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = "Shows what a document depends on, and the change that last refreshed it.",
    footer = "%nExits 1 if the key has no root, or its build fails.")
final class ExplainCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "SILO", description = "The silo's name.")
  String silo = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "KEY",
      description =
          "The key, as it is spelt in the document's id. A silo with one document needs none.")
  @Nullable String key;

  @Override
  public Integer call() {
    Explanation found = worker().get(Explanation.class, "explain", "silo", silo, "key", key);
    List<String> lines = new ArrayList<>();
    lines.add(
        found.silo()
            + "/"
            + found.key()
            + ": "
            + found.state()
            + (found.at() < 0 ? "" : ", built at position " + found.at()));
    if (found.cause() != null) {
      lines.add("Last refreshed by " + found.cause());
    } else if (found.document() != null) {
      lines.add("No change has refreshed it; a reader or a job built it.");
    }
    if (found.dueAt() != null) {
      lines.add("The passing of time changes it at " + found.dueAt());
    }
    if (found.error() != null) {
      lines.add("Its build fails: " + found.error());
    }
    section(lines, "Differs from the model in", found.differences());
    section(lines, "Depends on", found.dependencies());
    section(lines, "Coarse dependencies", found.coarse());
    section(lines, "Besides SQL, its code", found.untrackedInputs());
    print(found, lines);
    return found.error() != null || found.state().equals(Explanation.NO_ROOT) ? 1 : 0;
  }

  private static void section(List<String> lines, String title, List<String> items) {
    if (!items.isEmpty()) {
      lines.add("");
      lines.add(title + ":");
      items.forEach(item -> lines.add("  " + item));
    }
  }
}
