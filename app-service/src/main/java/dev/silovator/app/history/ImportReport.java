package dev.silovator.app.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an import did, or in a dry run would do.
 *
 * @param userId null in a dry run
 * @param found what the files hold
 * @param added how much of that was new
 * @param skipped the first thousand of the skipped rows
 */
public record ImportReport(
    String username,
    @Nullable Long userId,
    boolean dryRun,
    Counts found,
    Counts added,
    int skippedRows,
    List<Skipped> skipped,
    List<String> notes) {

  /** Numbers of distinct things. */
  public record Counts(int concerts, int artists, int venues, int performances, int attendances) {}

  /** A row that was left out. */
  public record Skipped(String file, long line, String reason) {}

  /** How many of a running import's concerts are written; both are 0 if none is running. */
  public record Progress(int done, int total) {}
}
