package dev.silovator.worker.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
    name = "switch",
    description =
        "Sends every instance's reads of a silo to the model (off), or back to its documents (on).")
final class SwitchCommand extends Subcommand {
  enum Setting {
    ON,
    OFF
  }

  @Parameters(index = "0", paramLabel = "SILO", description = "The silo's name.")
  String silo = "";

  @Parameters(
      index = "1",
      paramLabel = "on|off",
      description = "Its documents are kept current either way.")
  Setting setting = Setting.ON;

  @Override
  public Integer call() {
    boolean on = setting == Setting.ON;
    print(
        worker().post(JsonNode.class, "switch", "silo", silo, "on", on),
        List.of("Reads of " + silo + " now go to " + (on ? "its documents." : "the model.")));
    return 0;
  }
}
