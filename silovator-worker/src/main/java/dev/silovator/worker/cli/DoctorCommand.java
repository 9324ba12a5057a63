package dev.silovator.worker.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description =
        "Checks server settings, grants and connections, and prints the fix for each fault. It finds the servers by the SPRING_* and SILO_* variables, and needs no worker.",
    footer = "%nExits 1 if it finds a fault.")
final class DoctorCommand extends Subcommand {

  @Override
  public Integer call() {
    List<Doctor.Check> checks = new Doctor(cli.environment).examine();
    List<String> lines = new ArrayList<>();
    for (Doctor.Check check : checks) {
      lines.add("%-7s  %-8s  %s".formatted(check.verdict(), check.subject(), check.finding()));
      if (check.fix() != null) {
        lines.add(" ".repeat(19) + "Fix: " + check.fix());
      }
    }
    print(checks, lines);
    return checks.stream().anyMatch(Doctor.Check::isFault) ? 1 : 0;
  }
}
