package dev.silovator.worker.listener;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import dev.silovator.events.Event;
import dev.silovator.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Sort;
import org.springframework.data.mongodb.core.BulkOperations;
import org.springframework.data.mongodb.core.FindAndReplaceOptions;
import org.springframework.data.mongodb.core.index.Index;
import org.springframework.data.mongodb.core.query.Criteria;
import org.springframework.data.mongodb.core.query.Query;
import org.springframework.data.mongodb.core.query.Update;

/** The pending events and the dead letters of all listeners. */
public final class ListenerQueue {
  private static final int MAX_LISTED = 100;

  private final Store store;
  private final ListenerRegistry registry;
  private final String collection;

  ListenerQueue(Store store, ListenerRegistry registry) {
    this.store = store;
    this.registry = registry;
    this.collection = store.getStateCollectionName("listener_events");
  }

  /** Returns a listener that has yet to handle a change up to {@code position}, or null. */
  public @Nullable String findListenerBehind(long epoch, long position) {
    String end = QueuedEvent.encodeOffset(epoch, position + 1);
    return registry.getListeners().stream()
        .map(ListenerMethod::getName)
        .filter(name ->
            store.getTemplate().exists(query(selectPending(name).and("_id").lt(end)), collection))
        .findFirst()
        .orElse(null);
  }

  /** Returns the oldest hundred dead letters. */
  public List<DeadLetter> findDeadLetters() {
    return findOldest(selectDead(), MAX_LISTED).stream()
        .map(queued -> {
          Event event = queued.decodeEvent();
          String change =
              event.kind().label() + " of " + event.table() + " " + event.rows().getFirst().key();
          return new DeadLetter(queued.listener(), change, String.valueOf(queued.error()));
        })
        .toList();
  }

  /** Returns the dead letters to their listeners' queues, and returns their number. */
  public long retryDeadLetters() {
    return store
        .getTemplate()
        .updateMulti(query(selectDead()), new Update().unset("error"), collection)
        .getMatchedCount();
  }

  void createIndex() {
    store
        .getTemplate()
        .indexOps(collection)
        .createIndex(
            new Index()
                .on("error", Sort.Direction.ASC)
                .on("listener", Sort.Direction.ASC)
                .on("_id", Sort.Direction.ASC));
  }

  /** Stores the events durably, replacing any with the same id. */
  void saveAll(List<QueuedEvent> events) {
    BulkOperations bulk =
        store.getTemplate().bulkOps(BulkOperations.BulkMode.ORDERED, QueuedEvent.class, collection);
    events.forEach(event ->
        bulk.replaceOne(selectById(event), event, FindAndReplaceOptions.options().upsert()));
    bulk.execute();
  }

  List<QueuedEvent> findPending(String listener, int limit) {
    return findOldest(selectPending(listener), limit);
  }

  long countDeadLetters() {
    return store.getTemplate().count(query(selectDead()), collection);
  }

  void delete(QueuedEvent event) {
    store.getTemplate().remove(selectById(event), collection);
  }

  private List<QueuedEvent> findOldest(Criteria criteria, int limit) {
    return store
        .getTemplate()
        .find(query(criteria).with(Sort.by("_id")).limit(limit), QueuedEvent.class, collection);
  }

  private static Query selectById(QueuedEvent event) {
    return query(where("_id").is(event.id()));
  }

  private static Criteria selectPending(String listener) {
    return where("error").isNull().and("listener").is(listener);
  }

  private static Criteria selectDead() {
    return where("error").gte("");
  }
}
