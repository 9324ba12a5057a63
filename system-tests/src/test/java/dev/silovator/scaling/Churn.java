package dev.silovator.scaling;

import static dev.silovator.faults.Waits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.bson.Document;
import org.springframework.jdbc.core.JdbcTemplate;

/** Artists that are renamed, deleted and added while something happens to the servers. */
final class Churn {
  private final Deployment on;
  private final int artists;
  private final Random random = new Random(1);
  private int writes;

  Churn(Deployment on, int artists) {
    this.on = on;
    this.artists = artists;
    on.sql()
        .update(
            """
            insert into artist (id, name)
            with recursive s (i) as (select 0 union all select i + 1 from s where i < 999)
            select 1000 * a.i + b.i, 'First' from s a, s b where 1000 * a.i + b.i between 1 and ?\
            """,
            artists);
  }

  /** Writes, and reads each write back, until the action has ended and at least that many times. */
  void during(Node app, int least, Runnable action) {
    CompletableFuture<Void> running =
        CompletableFuture.runAsync(action, task -> new Thread(task).start());
    JdbcTemplate sql = app.bean(JdbcTemplate.class);
    for (int i = 0; i < least || !running.isDone(); i++) {
      long id = 1L + random.nextInt(artists);
      String name = ++writes % 10 == 0 ? null : "Name " + writes;
      if (name == null) {
        sql.update("delete from artist where id = ?", id);
      } else {
        sql.update(
            "insert into artist (id, name) values (?, ?) as new on duplicate key update name = new.name",
            id,
            name);
      }
      assertThat(app.silo(Long.class, ArtistCard.class).find(id).map(ArtistCard::name).orElse(null))
          .isEqualTo(name);
      // Nobody reads this one, so only the pipeline can bring it to its document.
      sql.update(
          "update artist set name = ? where id = ?",
          "Unread " + writes,
          1 + random.nextInt(artists));
    }
    running.join();
  }

  void awaitDocuments(MongoCollection<Document> cards) {
    Map<String, String> expected = new HashMap<>();
    on.sql()
        .query(
            "select id, name from artist",
            row -> {
              expected.put(row.getString(1), row.getString(2));
            });
    patiently()
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(() -> {
          Map<String, String> stored = new HashMap<>();
          for (Document card : cards.find()) {
            stored.put(
                card.getString("_id").split(":", -1)[1],
                card.getEmbedded(List.of("fields", "name"), ""));
          }
          assertThat(stored).isEqualTo(expected);
        });
    System.out.printf(
        "%d documents equal the model after %d writes%n", expected.size(), 2 * writes);
  }
}
