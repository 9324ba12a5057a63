package dev.silovator.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Updates;
import dev.silovator.tracking.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.bson.Document;

/** The shapes that builds have met, as data from which any matcher can follow them. */
public final class Shapes {
  private final MongoCollection<Document> shapes;

  /** Expires so that a shape lost from the store comes back with the next build that has it. */
  private final Cache<Long, Long> savedInEpoch =
      Caffeine.newBuilder().maximumSize(100_000).expireAfterWrite(Duration.ofSeconds(10)).build();

  public Shapes(Store store) {
    this.shapes = store.state("shapes");
  }

  /** Returns once the shapes are durable, which a document that has them must wait for. */
  public void save(long epoch, Collection<Shape> met) {
    for (Shape shape : met) {
      Long saved = savedInEpoch.getIfPresent(shape.id());
      if (saved == null || saved != epoch) {
        if (shapes.find(Filters.eq(shape.id())).projection(Projections.include("_id")).first()
            == null) {
          shapes.updateOne(
              Filters.eq(shape.id()),
              Updates.setOnInsert("json", shape.toJson()),
              Documents.UPSERT);
        }
        savedInEpoch.put(shape.id(), epoch);
      }
    }
  }

  public long count() {
    return shapes.estimatedDocumentCount();
  }

  /** Returns the stored shapes apart from those with the given ids. */
  public List<Shape> loadExcept(Collection<Long> known) {
    return shapes
        .find(Filters.nin("_id", known))
        .map(stored -> Shape.fromJson(stored.getString("json")))
        .into(new ArrayList<>());
  }

  public void delete(Collection<Long> ids) {
    shapes.deleteMany(Filters.in("_id", ids));
    savedInEpoch.invalidateAll(ids);
  }
}
