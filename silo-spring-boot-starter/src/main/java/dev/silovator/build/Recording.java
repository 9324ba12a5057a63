package dev.silovator.build;

import dev.silovator.tracking.Dependencies;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/** What the build of one document has read so far. */
final class Recording {
  final Dependencies dependencies;
  final long startedNanos = System.nanoTime();

  /** That of the innermost presenter that is running. */
  TimeFrame time;

  /** While this is set, statements go here and not into the dependencies. */
  @Nullable List<Statement> diverted;

  int depth;
  boolean usedOtherDataSource;

  /** Corrects the time that the build took, for loads that it shared with others. */
  long extraNanos;

  private final JdbcOperations session;

  record Statement(String sql, List<@Nullable Object> parameters) {}

  Recording(Dependencies dependencies, TimeFrame time, JdbcOperations session) {
    this.dependencies = dependencies;
    this.time = time;
    this.session = session;
  }

  void note(Statement statement) {
    if (diverted != null) {
      diverted.add(statement);
    } else {
      time.readInSql(dependencies.record(statement.sql(), statement.parameters()), session);
    }
  }

  long costMicros() {
    return TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startedNanos + extraNanos);
  }
}
