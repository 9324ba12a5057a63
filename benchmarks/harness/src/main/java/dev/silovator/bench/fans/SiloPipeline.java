package dev.silovator.bench.fans;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import dev.silovator.bench.Contexts;
import dev.silovator.bench.Pace;
import dev.silovator.bench.Run;
import dev.silovator.bench.Side;
import dev.silovator.bench.Web;
import dev.silovator.bench.pipeline.Contest;
import dev.silovator.bench.pipeline.Pipeline;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.publish.Publisher;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.bson.BsonDocument;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.mongodb.core.MongoTemplate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** This JVM is the app, which writes and publishes. The worker runs in another. */
public final class SiloPipeline implements Pipeline {
  private final Web worker = new Web(Run.setting("WORKER_URL") + "/silo/api/");
  private final JsonMapper json = new JsonMapper();
  private final FanApplication application;
  private final Publisher publisher;
  private final Definition silo;
  private final MongoCollection<BsonDocument> store;

  private SiloPipeline(ConfigurableApplicationContext context) {
    application = context.getBean(FanApplication.class);
    publisher = context.getBean(Publisher.class);
    silo = context.getBean(Definitions.class).get(FansPresenter.SILO);
    store =
        context.getBean(MongoTemplate.class).getDb().getCollection(silo.name(), BsonDocument.class);
  }

  public static void main(String[] names) throws Exception {
    try (ConfigurableApplicationContext context = Contexts.start(FanApplication.class)) {
      new Contest(Side.OURS, new SiloPipeline(context)).run(names);
    }
  }

  @Override
  public void attend(long concert, long user) {
    application.attend(concert, user);
  }

  /** Not through the silo, which would answer a writer from the model. */
  @Override
  public Map<Long, Document> read(Collection<Long> artists) {
    Map<String, Long> byId = new HashMap<>();
    artists.forEach(artist -> byId.put(silo.id(artist.toString()), artist));
    Map<Long, Document> found = new HashMap<>();
    for (BsonDocument stored :
        store
            .find(Filters.in("_id", byId.keySet()))
            .projection(Projections.include("fields"))
            .batchSize(byId.size() + 1)) {
      if (stored.get("fields") instanceof BsonDocument fields) {
        found.put(
            byId.get(stored.getString("_id").getValue()),
            new Document(
                fields.getString("name").getValue(), fields.getNumber("fans").longValue()));
      }
    }
    return found;
  }

  /** The backlog waits in the binary log, so draining it includes publishing it. */
  @Override
  public void pause() {
    publisher.stop();
  }

  @Override
  public void resume() {
    publisher.start();
  }

  @Override
  public void settle() throws Exception {
    Pace.await(
        "the worker", () -> !call("GET", "drain?jobs=true&millis=5000").hasNonNull("outstanding"));
  }

  @Override
  public void clear() {
    store.deleteMany(Filters.empty());
  }

  @Override
  public void rebuild() throws Exception {
    String job = "job?id=" + call("POST", "rebuild?silo=" + silo.name()).get("id").asString();
    Pace.await("the rebuild", 40, () -> call("GET", job).hasNonNull("endedAt"));
  }

  private JsonNode call(String method, String operation) {
    return json.readTree(worker.asAdmin(method, operation).join().body());
  }
}
