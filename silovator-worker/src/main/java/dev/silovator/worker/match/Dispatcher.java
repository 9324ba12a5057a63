package dev.silovator.worker.match;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import dev.silovator.broker.Link;
import dev.silovator.definition.Definition;
import dev.silovator.store.Documents;
import dev.silovator.store.Stored;
import dev.silovator.worker.regenerate.Work;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands the documents whose turn has come to regenerators, no faster than they take them. */
final class Dispatcher implements AutoCloseable {
  private static final Duration LEASE = Duration.ofSeconds(8);

  private static final int BATCHES_PER_LOOK = 8;
  private static final int QUEUED_PER_WORKER = 2;

  private final Parts parts;
  private final long epoch;
  private final List<String> known;
  private final Channel asking;
  private final Link sending;
  private final Colleagues colleagues;

  /** It asks for queue lengths over a link that does not publish, so an alarm cannot block that. */
  Dispatcher(Parts parts, long epoch, Link consuming) throws IOException {
    this.parts = parts;
    this.epoch = epoch;
    this.colleagues = new Colleagues(parts.members());
    this.known = parts.definitions().versionedNames();
    this.asking = consuming.channel().getConnection().createChannel();
    this.sending = parts.broker().connect("work out");
  }

  /** Returns whether the silo had documents waiting, and so is worth another look soon. */
  boolean dispatch(String silo) throws IOException {
    Documents documents = parts.store().documents(silo);
    List<Stored> ready = documents.backlog().ready(Batches.MOST_KEYS * BATCHES_PER_LOOK);
    int idle = parts.regenerators().idle();
    Map<String, Integer> room = new HashMap<>();
    List<String> leased = new ArrayList<>();
    List<Work> local = new ArrayList<>();
    List<Map.Entry<String, Work>> queued = new ArrayList<>();
    for (List<Stored> batch : Batches.of(ready)) {
      String version = Definition.versionedName(silo, batch.get(0).version());
      List<String> ids = batch.stream().map(Stored::id).toList();
      Work work = new Work(epoch, silo, batch.stream().map(Stored::key).toList());
      List<String> builders = known.contains(version) ? known : colleagues.repertoireWith(version);
      if (builders == null) {
        // Its readers will find it missing, and build it themselves.
        documents.drop(ids);
      } else if (known.contains(version) && local.size() < idle) {
        local.add(work);
        leased.addAll(ids);
      } else if (takeRoom(Work.queue(parts.broker().names(), builders), room)) {
        queued.add(Map.entry(Work.queue(parts.broker().names(), builders), work));
        leased.addAll(ids);
      }
    }
    if (!leased.isEmpty()) {
      // First, or it could overwrite the turn that a builder gives a document that is dirty again.
      documents.backlog().lease(leased, LEASE);
    }
    local.forEach(parts.regenerators()::submit);
    for (Map.Entry<String, Work> each : queued) {
      sending.channel().basicPublish("", each.getKey(), null, each.getValue().encode());
    }
    return !ready.isEmpty();
  }

  @Override
  public void close() {
    sending.close();
  }

  private boolean takeRoom(String queue, Map<String, Integer> room) throws IOException {
    sending.check();
    Integer left = room.get(queue);
    if (left == null) {
      AMQP.Queue.DeclareOk state = Work.declare(asking, queue);
      left =
          sending.blocked()
              ? 0
              : QUEUED_PER_WORKER * state.getConsumerCount() - state.getMessageCount();
    }
    room.put(queue, left - 1);
    return left > 0;
  }
}
