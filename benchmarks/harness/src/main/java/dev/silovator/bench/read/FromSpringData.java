package dev.silovator.bench.read;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.model.Aggregates;
import dev.silovator.bench.Contexts;
import dev.silovator.music.artist.TopUser;
import java.util.List;
import org.bson.BsonDocument;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.core.mapping.Field;

/** Reads a copy of the silo, with its fields and nothing else, through Spring Data MongoDB. */
@SuppressWarnings("NullAway.Init") // JMH calls open first.
public class FromSpringData extends Reader {
  private MongoTemplate mongo;

  /** An artist's attendance. */
  @Document("bench_spring_data")
  public record Stored(@Id long id, long totalNumUsersSeenLive, List<Fan> topUsersSeenLive) {}

  /** A {@link TopUser}. */
  public record Fan(@Field("id") long id, String name, long timesSeen) {}

  @Override
  ConfigurableApplicationContext start() {
    ConfigurableApplicationContext context =
        Contexts.start(FromSilo.Application.class, "--silo.enabled=false");
    mongo = context.getBean(MongoTemplate.class);
    mongo.dropCollection(Stored.class);
    mongo
        .getCollection(context.getBean(FromSilo.Application.class).silo().name())
        .aggregate(
            List.of(
                BsonDocument.parse(
                    """
                    {$replaceWith: {$mergeObjects: [
                      {_id: {$toLong: {$last: {$split: ['$_id', ':']}}}}, '$fields']}}\
                    """),
                Aggregates.merge(mongo.getCollectionName(Stored.class))))
        .toCollection();
    return context;
  }

  @Override
  final long read(Long artist) {
    return requireNonNull(mongo.findById(artist, Stored.class)).totalNumUsersSeenLive();
  }
}
