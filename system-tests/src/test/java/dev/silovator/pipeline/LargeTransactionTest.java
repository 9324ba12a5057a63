package dev.silovator.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Filters;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import java.util.List;
import org.junit.jupiter.api.Test;

/** With {@code -Drows=500000} and a small heap, this shows that memory does not follow the size. */
class LargeTransactionTest {
  private static final int ROWS = Integer.getInteger("rows", 20_000);
  private static final int ARTISTS = 100;

  @Test
  void everyDocumentFollowsManyRowsAndAMegabyteOfTextInOneTransaction() {
    try (Deployment on = Gigs.deploy()) {
      long venue = Gigs.add(on, "venue", "The Cellar");
      for (int i = 0; i < ARTISTS; i++) {
        Gigs.concert(on, venue, Gigs.add(on, "artist", "Artist " + i));
      }
      String numbers =
          "with recursive n (i) as (select 1 union all select i + 1 from n where i < "
              + ROWS
              + ") ";
      on.sql()
          .execute(
              "set cte_max_recursion_depth = "
                  + ROWS
                  + "; insert into fan "
                  + numbers
                  + "select i, 'Before' from n; insert into attendance select id % "
                  + ARTISTS
                  + " + 1, id from fan");
      Node node = on.both();
      node.tester().awaitDrained();

      on.sql()
          .execute(
              "begin; update fan set name = 'After'; update artist set notes = repeat('x', 1048576), name = 'Noted' where id = 1; commit");

      node.tester().awaitDrained();
      assertThat(on.stored(ArtistCard.SILO, 1, "name")).isEqualTo("Noted");
      assertThat(
              on.store()
                  .getCollection(ArtistCard.SILO)
                  .countDocuments(Filters.eq("fields.fans", List.of("After"))))
          .isEqualTo(ARTISTS);
    }
  }
}
