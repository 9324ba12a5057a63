package dev.silovator.store;

import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCommandException;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import dev.silovator.settings.SiloProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.Document;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.SimpleMongoClientDatabaseFactory;
import org.springframework.data.mongodb.core.convert.DefaultMongoTypeMapper;
import org.springframework.data.mongodb.core.convert.MappingMongoConverter;
import org.springframework.util.function.SingletonSupplier;

/** The library's own MongoDB client, and the collections behind it. */
public final class Store implements AutoCloseable {
  /** For what the checkpoint vouches for, and the checkpoint itself. */
  static final WriteConcern DURABLE = WriteConcern.MAJORITY.withJournal(true);

  /** After this long in silence, MongoDB is taken for dead. */
  static final Duration TIMEOUT = Duration.ofSeconds(8);

  /** CommandNotFound, CommandNotSupported, and DocumentDB's code for an unsupported feature. */
  private static final Set<Integer> UNSUPPORTED_COMMAND_CODES = Set.of(59, 115, 303);

  private final MongoClient client;
  private final MongoDatabase database;
  private final Supplier<MongoOperations> template;
  private final String name;
  private final Duration readerTimeout;
  private final Map<String, Documents> silos = new ConcurrentHashMap<>();

  /** Connects lazily, so a store that is down does not stop the application from starting. */
  public Store(MongoClientSettings server, String database, SiloProperties settings) {
    // The driver also limits a reader's wait for a pooled connection by this.
    long selectionMillis = Math.max(1000, settings.mongodb().timeout().toMillis());
    this.client =
        MongoClients.create(
            MongoClientSettings.builder(server)
                .applicationName(settings.name())
                // What is read from a secondary could be older than the checkpoint that vouches for
                // it.
                .readPreference(ReadPreference.primary())
                .applyToClusterSettings(cluster ->
                    cluster.serverSelectionTimeout(selectionMillis, TimeUnit.MILLISECONDS))
                .applyToServerSettings(monitor -> monitor.heartbeatFrequency(2, TimeUnit.SECONDS))
                .applyToSocketSettings(socket ->
                    socket
                        .connectTimeout(2, TimeUnit.SECONDS)
                        .readTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS))
                .build());
    this.database = client.getDatabase(database).withWriteConcern(WriteConcern.W1);
    this.template = SingletonSupplier.of(() -> createTemplate(client, database))::obtain;
    this.name = settings.name();
    this.readerTimeout = settings.mongodb().timeout();
  }

  public Documents documents(String silo) {
    return silos.computeIfAbsent(
        silo,
        collection ->
            new Documents(
                database.getCollection(collection, BsonDocument.class),
                readerTimeout,
                () -> client.getClusterDescription().getType()));
  }

  public Across across() {
    return new Across(client, database);
  }

  /** Returns one of the library's own collections, whose names no silo can have. */
  public MongoCollection<Document> state(String what) {
    return database.getCollection(getStateCollectionName(what)).withWriteConcern(DURABLE);
  }

  /** Returns the name of one of the library's own collections. */
  public String getStateCollectionName(String suffix) {
    return name + "." + suffix;
  }

  /**
   * Returns a template for those collections. Its writes are durable and have no {@code _class}.
   */
  public MongoOperations getTemplate() {
    return template.get();
  }

  /** Returns the collection of a silo, for queries that no rule governs. */
  public MongoCollection<Document> collection(String silo) {
    return database.getCollection(silo);
  }

  /** Returns the size of a silo's documents, before compression. */
  public long bytes(String silo) {
    try {
      return database
          .runCommand(
              new Document("dataSize", database.getName() + "." + silo).append("estimate", true))
          .get("size", Number.class)
          .longValue();
    } catch (MongoCommandException e) {
      // The collection has just been dropped, or the account may not ask.
      return 0;
    }
  }

  /** Returns what is missing, and the fix, if the server lacks the command that marks documents. */
  public Optional<String> findMissingCapability() {
    Document noMatch =
        new Document("update", 0)
            .append("filter", new Document("_id", "capability"))
            .append("updateMods", List.of(new Document("$set", new Document("checked", true))));
    String namespace = database.getName() + "." + getStateCollectionName("checkpoint");
    try {
      client
          .getDatabase("admin")
          .runCommand(
              new Document("bulkWrite", 1)
                  .append("ops", List.of(noMatch))
                  .append("nsInfo", List.of(new Document("ns", namespace))));
      return Optional.empty();
    } catch (MongoCommandException e) {
      if (!UNSUPPORTED_COMMAND_CODES.contains(e.getErrorCode())) {
        throw e;
      }
      return Optional.of(
          "The server lacks the bulkWrite command (%s). Use MongoDB 8.0 or later, with a featureCompatibilityVersion of 8.0 or later; MongoDB 7 and DocumentDB do not have it."
              .formatted(e.getErrorMessage()));
    }
  }

  Duration readerTimeout() {
    return readerTimeout;
  }

  @Override
  public void close() {
    client.close();
  }

  private static MongoOperations createTemplate(MongoClient client, String database) {
    SimpleMongoClientDatabaseFactory factory =
        new SimpleMongoClientDatabaseFactory(client, database);
    // Callers tell the servers apart by exception type, and a DataAccessException is MySQL's.
    factory.setExceptionTranslator(_ -> null);
    MongoTemplate template = new MongoTemplate(factory);
    ((MappingMongoConverter) template.getConverter())
        .setTypeMapper(new DefaultMongoTypeMapper(null));
    template.setWriteConcern(DURABLE);
    return template;
  }
}
