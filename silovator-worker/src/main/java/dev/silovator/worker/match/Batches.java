package dev.silovator.worker.match;

import dev.silovator.store.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Divides the documents of one silo into the lots that a thread builds in one snapshot. */
final class Batches {
  static final int MOST_KEYS = 200;
  private static final long MOST_MICROS = 200_000;

  private Batches() {}

  /** By cost as well as number, so that the slow documents do not all fall to one thread. */
  static List<List<Stored>> of(List<Stored> documents) {
    List<List<Stored>> batches = new ArrayList<>();
    for (List<Stored> ofVersion :
        documents.stream().collect(Collectors.groupingBy(Stored::version)).values()) {
      List<Stored> batch = null;
      long micros = 0;
      for (Stored document : ofVersion) {
        if (batch == null || batch.size() == MOST_KEYS || micros + document.cost() > MOST_MICROS) {
          batch = new ArrayList<>();
          batches.add(batch);
          micros = 0;
        }
        batch.add(document);
        micros += document.cost();
      }
    }
    return batches;
  }
}
