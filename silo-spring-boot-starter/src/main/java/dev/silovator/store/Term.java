package dev.silovator.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.inc;
import static com.mongodb.client.model.Updates.set;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Updates;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.conversions.Bson;

/** One matcher's hold on the checkpoint. Each method throws {@link Ended} once it has lost it. */
public final class Term {
  private final MongoCollection<Document> records;
  private final Checkpoint start;
  private final List<String> attendedBefore;
  private long matched;

  /** Says that another matcher has taken over, or that the epoch has ended. */
  public static final class Ended extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Ended() {
      super("another matcher has taken over, or a new epoch has begun");
    }
  }

  Term(MongoCollection<Document> records, Checkpoint start, List<String> attendedBefore) {
    this.records = records;
    this.start = start;
    this.attendedBefore = attendedBefore;
    this.matched = start.matched();
  }

  /** Returns the checkpoint as it was when the term began. */
  public Checkpoint start() {
    return start;
  }

  /** Returns the silo versions whose new roots the previous matcher looked for. */
  public List<String> attendedBefore() {
    return attendedBefore;
  }

  public void attend(List<String> versionedNames) {
    update(set("attended", versionedNames));
  }

  public void confirm() {
    if (records.find(held()).projection(Projections.include("_id")).first() == null) {
      throw new Ended();
    }
  }

  /** Records progress. The marks that it vouches for must be durable already. */
  public void advance(
      String gtids, long position, long settled, long offset, long schemaAt, Instant committedBy) {
    update(
        combine(
            set("gtids", gtids),
            set("matched", position),
            set("settled", settled),
            Updates.max("committedBy", committedBy.toEpochMilli()),
            set("offset", offset),
            set("schemaAt", schemaAt)));
    matched = position;
  }

  /** Records the shapes that are followed, each with the position after which it has been. */
  public void follow(Map<Long, Long> starts) {
    Document shapes = new Document();
    starts.forEach((id, position) -> shapes.append(id.toString(), position));
    update(combine(set("shapes", shapes), inc("shapesRevision", 1L)));
  }

  /** Makes the publisher start again from the checkpoint. */
  public void rewind() {
    update(inc("rewinds", 1L));
  }

  private void update(Bson change) {
    if (records.updateOne(held(), change).getMatchedCount() == 0) {
      throw new Ended();
    }
  }

  private Bson held() {
    return and(
        Checkpoints.ONE,
        eq("epoch", start.epoch()),
        eq("term", start.term()),
        eq("matched", matched));
  }
}
