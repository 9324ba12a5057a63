package dev.silovator.deploy;

import java.util.List;

/** The instructions of the repository's Dockerfile, each as a list of words. */
final class Dockerfile {
  private final List<List<String>> instructions =
      ComposeFile.read("Dockerfile")
          .replace("\\\n", " ")
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> List.of(line.strip().split(" +")))
          .toList();

  List<List<String>> getInstructions() {
    return instructions;
  }

  String getBaseImage(String stage) {
    return instructions.get(findStageIndex(stage)).get(1);
  }

  /** Returns the instructions of {@code stage} that follow its FROM. */
  List<List<String>> getInstructions(String stage) {
    return instructions.stream()
        .skip(findStageIndex(stage) + 1)
        .takeWhile(words -> !words.getFirst().equals("FROM"))
        .toList();
  }

  private int findStageIndex(String stage) {
    return instructions.indexOf(
        instructions.stream()
            .filter(words -> words.getFirst().equals("FROM") && words.getLast().equals(stage))
            .findFirst()
            .orElseThrow(() -> new AssertionError("The Dockerfile has no stage " + stage)));
  }
}
