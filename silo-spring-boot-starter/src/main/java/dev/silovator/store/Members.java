package dev.silovator.store;

import com.mongodb.WriteConcern;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bson.Document;
import org.bson.conversions.Bson;

/** The processes that run, or lately ran, with what each knows and has counted. */
public final class Members {
  private static final Duration ALIVE = Duration.ofSeconds(6);

  private final MongoCollection<Document> members;

  /**
   * One process.
   *
   * @param id new with each start
   * @param release names its code
   * @param worker whether it regenerates documents
   * @param silos the {@code name/version} of each silo that it knows
   * @param counts running totals, named {@code silo/what}
   * @param problems what is interrupted, with the cause
   */
  public record Member(
      String id,
      String release,
      boolean worker,
      List<String> silos,
      Map<String, Long> counts,
      Map<String, String> problems) {}

  public Members(Store store) {
    this.members = store.state("members").withWriteConcern(WriteConcern.W1);
  }

  public void report(Member member) {
    Document fields =
        new Document("worker", member.worker())
            .append("release", member.release())
            .append("silos", member.silos())
            .append("counts", member.counts())
            .append("problems", member.problems())
            .append("left", false);
    members.updateOne(
        Filters.eq(member.id()),
        Updates.combine(new Document("$set", fields), Updates.currentDate("seenAt")),
        Documents.UPSERT);
  }

  public void leave(String id) {
    members.updateOne(Filters.eq(id), Updates.set("left", true));
  }

  public List<Member> alive() {
    return find(Filters.and(Filters.eq("left", false), seenWithin(ALIVE)));
  }

  /** Returns the processes seen within a period, and forgets the others. */
  public List<Member> recent(Duration period) {
    Bson recent = seenWithin(period.plus(ALIVE));
    members.deleteMany(Filters.nor(recent));
    return find(recent);
  }

  /** By the server's clock alone, since those of the members may differ. */
  private static Bson seenWithin(Duration period) {
    return Filters.expr(
        new Document(
            "$gte",
            List.of("$seenAt", new Document("$subtract", List.of("$$NOW", period.toMillis())))));
  }

  private List<Member> find(Bson filter) {
    return members
        .find(filter)
        .map(found ->
            new Member(
                found.getString("_id"),
                found.get("release", ""),
                found.getBoolean("worker"),
                found.getList("silos", String.class),
                map(found, "counts", Long.class),
                map(found, "problems", String.class)))
        .into(new ArrayList<>());
  }

  private static <T> Map<String, T> map(Document document, String field, Class<T> type) {
    Map<String, T> map = new TreeMap<>();
    document.get(field, Document.class).forEach((name, value) -> map.put(name, type.cast(value)));
    return map;
  }
}
