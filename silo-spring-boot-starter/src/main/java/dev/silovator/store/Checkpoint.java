package dev.silovator.store;

import dev.silovator.schema.Digests;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.bson.Document;

/**
 * The matcher's record: how far the documents are known to follow MySQL.
 *
 * @param epoch names one unbroken run of positions
 * @param secret the key of this epoch's digests, in Base64
 * @param gtids the transactions that have been matched
 * @param matched how many those are
 * @param settled every document that a commit up to here changed has been marked
 * @param term raised by each matcher that takes over
 * @param offset where in the stream to look for the next event, or -1; only a hint
 * @param rewinds raised to make the publisher start again from here
 * @param schemaAt the position of the last change to a table's or view's definition
 * @param shapesRevision raised when the set of shapes that the matcher follows changes
 * @param bypassed the silos whose reads an operator has sent to the model
 */
public record Checkpoint(
    long epoch,
    String secret,
    String gtids,
    long matched,
    long settled,
    long term,
    long offset,
    long rewinds,
    long schemaAt,
    long shapesRevision,
    Set<String> bypassed) {

  public Digests digests() {
    return new Digests(Base64.getDecoder().decode(secret));
  }

  @Override
  public String toString() {
    return "epoch " + epoch + ", matched " + matched + ", settled " + settled;
  }

  static Checkpoint from(Document record) {
    return new Checkpoint(
        record.getLong("epoch"),
        record.getString("secret"),
        record.getString("gtids"),
        record.getLong("matched"),
        record.getLong("settled"),
        record.get("term", 0L),
        record.get("offset", -1L),
        record.get("rewinds", 0L),
        record.get("schemaAt", 0L),
        record.get("shapesRevision", 0L),
        Set.copyOf(record.getList("bypassed", String.class, List.of())));
  }

  /**
   * Returns this checkpoint as it will be once a change of the schema at a position is recorded.
   */
  public Checkpoint withSchemaAt(long position) {
    return new Checkpoint(
        epoch,
        secret,
        gtids,
        matched,
        settled,
        term,
        offset,
        rewinds,
        position,
        shapesRevision,
        bypassed);
  }
}
