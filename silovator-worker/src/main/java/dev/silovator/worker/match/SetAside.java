package dev.silovator.worker.match;

import com.mongodb.WriteConcern;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.silovator.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The messages of the stream that were not events. They stay there; this keeps where and why. */
public final class SetAside {
  private static final Logger log = LoggerFactory.getLogger(SetAside.class);
  private static final int MOST_KEPT = 1000;

  private final MongoCollection<Document> messages;

  /**
   * One such message.
   *
   * @param offset its place in the stream
   * @param problem what is wrong with it
   * @param time when it was met
   */
  public record Malformed(long offset, String problem, Instant time) {}

  public SetAside(Store store) {
    this.messages = store.state("malformed").withWriteConcern(WriteConcern.W1);
  }

  void add(long offset, String problem) {
    if (messages.estimatedDocumentCount() < MOST_KEPT) {
      Bson fields = Updates.combine(Updates.set("problem", problem), Updates.currentDate("time"));
      if (messages
              .updateOne(Filters.eq(offset), fields, new UpdateOptions().upsert(true))
              .getUpsertedId()
          != null) {
        log.warn(
            "Set aside the message at offset {} of the stream: {}. If it stood for a change, that is sent again.",
            offset,
            problem);
      }
    }
  }

  /** Returns the first thousand since {@link #clear()}. */
  public List<Malformed> list() {
    return messages
        .find()
        .map(found ->
            new Malformed(
                found.getLong("_id"),
                found.getString("problem"),
                found.getDate("time").toInstant()))
        .into(new ArrayList<>());
  }

  public void clear() {
    messages.deleteMany(new Document());
  }
}
