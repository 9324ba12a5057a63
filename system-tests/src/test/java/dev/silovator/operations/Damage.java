package dev.silovator.operations;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.harness.Deployment;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Changes that send no event, and rows in bulk. */
final class Damage {
  private Damage() {}

  static void addArtists(Deployment on, int count) {
    on.sql()
        .update(
            "insert into artist (name) with recursive n (i) as (select 1 union all select i + 1 from n where i < ?) select concat('Act ', i) from n",
            count);
  }

  static void tamper(Deployment on, long artist, String name) {
    cards(on).updateOne(idOf(on, artist), Updates.set("fields.name", name));
  }

  static void lose(Deployment on, long artist) {
    cards(on).deleteOne(idOf(on, artist));
  }

  /** Copies an artist's document to a key that has no root. */
  static void orphan(Deployment on, long artist, long key) {
    Document copy = on.document(ArtistCard.SILO, artist);
    cards(on).insertOne(copy.append("_id", copy.getString("_id").replace(":" + artist, ":" + key)));
  }

  static void unlogged(Deployment on, String sql) {
    on.sql().execute("set sql_log_bin = 0; " + sql + "; set sql_log_bin = 1");
  }

  private static MongoCollection<Document> cards(Deployment on) {
    return on.store().getCollection(ArtistCard.SILO);
  }

  private static Bson idOf(Deployment on, long artist) {
    return Filters.eq(on.document(ArtistCard.SILO, artist).get("_id"));
  }
}
