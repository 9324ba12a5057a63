package dev.silovator.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.tracking.TrackedDatabase.Document;
import dev.silovator.tracking.generate.QueryGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Generated queries under random writes. Scale it with {@code -Dwrites=N -Dseed=N
 * -Dversions=8.0,9.6}.
 */
class DifferentialTest {
  private static final int WRITES = Integer.getInteger("writes", 400);
  private static final int QUERIES_AT_ONCE = 40;
  private static final int ROUNDS = 25;

  private int queries;
  private int precise;

  @ParameterizedTest
  @MethodSource("listVersions")
  void everyChangedResultIsReached(String version) {
    Random seeds = new Random(Trial.SEED * 31 + version.hashCode());
    try (Trial trial = new Trial(version)) {
      while (trial.writes < WRITES) {
        trial.run(() -> documents(trial.db, seeds), ROUNDS);
      }
      System.out.printf(
          "MySQL %s: %d writes, %d queries (%d with no coarse dependency), %d changed results all reached, %d of %d unchanged ones spared%n",
          version, trial.writes, queries, precise, trial.changed, trial.spared, trial.unchanged);
      assertThat(trial.changed).isGreaterThan(WRITES / 2);
      assertThat(precise).isGreaterThan(queries / 3);
      assertThat(trial.spared).isGreaterThan(trial.unchanged / 2);
    }
  }

  static List<String> listVersions() {
    return List.of(System.getProperty("versions", "9.6,8.4").split(",", -1));
  }

  private List<Document> documents(TrackedDatabase db, Random seeds) {
    List<Document> documents = new ArrayList<>();
    for (int i = 0; i < QUERIES_AT_ONCE; i++) {
      long seed = seeds.nextLong();
      Document document = db.build(QueryGenerator.query(seed, 0));
      assertThat(document.dependencies().coarse())
          .as("%s", document)
          .noneMatch(reason -> reason.startsWith("every table"));
      queries++;
      precise += document.dependencies().coarse().isEmpty() ? 1 : 0;
      documents.add(document);
      documents.add(db.build(QueryGenerator.query(seed, 2)));
    }
    return documents;
  }
}
