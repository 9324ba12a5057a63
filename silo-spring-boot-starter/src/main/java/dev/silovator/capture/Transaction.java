package dev.silovator.capture;

import dev.silovator.capture.Layout.Change;
import dev.silovator.events.Kind;
import dev.silovator.mysql.Gtids;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one transaction into messages. The newest is held back, since it may prove to be the last.
 */
final class Transaction {
  private record Notice(@Nullable String table, Kind kind) {}

  private final Outbox outbox;
  private final Gtids gtids;
  private final Instant time;
  private final List<Batch> held = new ArrayList<>();
  private final Set<Notice> notices = new HashSet<>();
  private boolean tentative;
  private long tentativeBytes;

  Transaction(Outbox outbox, String gtid, Instant time) {
    this.outbox = outbox;
    this.gtids = outbox.complete().plus(gtid);
    this.time = time;
  }

  /** Returns the set that ends with this transaction. */
  Gtids gtids() {
    return gtids;
  }

  /**
   * Holds every message back. Only its last event says whether an XA transaction has committed or
   * is merely prepared; one too large to hold is reduced to the names of its tables.
   */
  void makeTentative() {
    tentative = true;
  }

  void add(Layout layout, Kind kind, boolean cascadesLogged, Change change) throws IOException {
    if (tentative && (tentativeBytes += change.size()) > Batch.MAX_BYTES) {
      add(layout.table().name(), Kind.RESET);
      return;
    }
    if (held.isEmpty() || !newest().takes(layout, kind, cascadesLogged, change)) {
      start(new Batch(layout, kind, cascadesLogged));
    }
    newest().add(change);
  }

  /** Says, once, that a whole table or every table has changed. */
  void add(@Nullable String table, Kind kind) throws IOException {
    if (notices.add(new Notice(table, kind))) {
      start(new Batch(table, kind));
    }
  }

  void commit() throws IOException {
    release(true);
    outbox.pass(gtids, time);
  }

  /** Ends a tentative transaction whose changes nobody can see yet. */
  void prepare() throws IOException {
    held.clear();
    commit();
  }

  private Batch newest() {
    return held.get(held.size() - 1);
  }

  private void start(Batch batch) throws IOException {
    if (!tentative) {
      release(false);
    }
    held.add(batch);
  }

  private void release(boolean ends) throws IOException {
    for (int i = 0; i < held.size(); i++) {
      outbox.add(gtids, time, held.get(i), ends && i == held.size() - 1);
    }
    held.clear();
  }
}
