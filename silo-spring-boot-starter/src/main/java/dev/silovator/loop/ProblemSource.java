package dev.silovator.loop;

import java.util.Map;
import java.util.TreeMap;

/** A bean whose current failures and stalls appear in health and in {@code status}. */
public interface ProblemSource {
  /** Returns the cause and remedy of each current problem by its subject, without any I/O. */
  Map<String, String> getProblems();

  /** Returns the problems of all {@code sources}, sorted by subject. */
  static Map<String, String> collectProblems(Iterable<? extends ProblemSource> sources) {
    Map<String, String> problems = new TreeMap<>();
    sources.forEach(source -> problems.putAll(source.getProblems()));
    return problems;
  }
}
