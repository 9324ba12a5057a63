package dev.silovator.worker.status;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key of a silo: its document, beside a build made for the occasion.
 *
 * @param silo the silo's name
 * @param key the spelt key
 * @param state current, dirty, failing, parked, different, missing, orphaned, or "no root"
 * @param document the stored values as JSON, or null
 * @param at the position that they include, or -1
 * @param cause the change that last refreshed the document or is about to, or null
 * @param dueAt when the passing of time changes it, or null
 * @param error why its build fails, or null
 * @param differences each field in which the document differs from the model
 * @param dependencies what a build reads, in plain words
 * @param coarse why some of it is depended on whole
 * @param untrackedInputs what the presenter's code can read besides SQL, with the call chains
 */
public record Explanation(
    String silo,
    String key,
    String state,
    @Nullable String document,
    long at,
    @Nullable String cause,
    @Nullable Instant dueAt,
    @Nullable String error,
    List<String> differences,
    List<String> dependencies,
    List<String> coarse,
    List<String> untrackedInputs) {
  /** The state of a key that should have no document, and has none. */
  public static final String NO_ROOT = "no root";
}
