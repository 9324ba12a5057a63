package dev.silovator.read;

import dev.silovator.schema.Hashes;
import dev.silovator.store.Draft;
import dev.silovator.store.RecentTags;
import dev.silovator.store.Stored;
import java.nio.ByteBuffer;
import java.time.Clock;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * How far one build of a document is known to be right. It holds no values, so a kept response can
 * go on asking it after the memory tier has let the presenter go.
 */
final class Validity {
  /** How often the store is asked for the successor of a document that may have one. */
  private static final long RECHECK_NANOS = 20_000_000;

  /** A hash of the values. */
  final long digest;

  final long at;
  final long loadedNanos = System.nanoTime();

  /** The memory tier's count of evictions before the load began. */
  final long stamp;

  private final RecentTags recent;
  private final Terms terms;
  private final int[] tags;
  private final boolean dirty;
  private final long dueAt;

  private volatile long validThrough;

  /** The whole tags, until the matcher is known to follow the shapes among them. */
  private volatile long @Nullable [] unfollowed;

  private volatile long followedFrom = Long.MAX_VALUE;
  private volatile @Nullable View currentIn;
  private volatile long askedNanos = loadedNanos;

  /**
   * How long a document of some silo stands without a change.
   *
   * @param earlyMillis how long before {@code dueAt} the worker replaces a document
   * @param lifeNanos after how long the store is asked again, and so told that the document is read
   */
  record Terms(long earlyMillis, long lifeNanos) {}

  /**
   * What a reader noted before it asked the store or the model.
   *
   * @param terms those of the silo
   * @param view the view
   * @param stamp the memory tier's count of evictions
   */
  record Load(Terms terms, View view, long stamp) {}

  Validity(Load load, Stored document) {
    this(
        load,
        document.fields(),
        document.at(),
        document.deps(),
        document.dirty(),
        document.dueAt());
    this.validThrough = document.validThrough(load.view().settled());
  }

  Validity(Load load, Draft draft) {
    this(load, draft.fields(), draft.at(), draft.deps(), false, draft.dueAt());
    if (recent.reachedAfter(tags, at)) {
      // Overtaken while it was built: its successor may be in the store already.
      this.askedNanos = loadedNanos - RECHECK_NANOS;
    }
  }

  private Validity(
      Load load,
      @Nullable RawBsonDocument fields,
      long at,
      long[] tags,
      boolean dirty,
      long dueAt) {
    this.digest =
        Hashes.of(fields == null ? ByteBuffer.allocate(0) : fields.getByteBuffer().asNIO());
    this.at = at;
    this.validThrough = at;
    this.stamp = load.stamp();
    this.recent = load.view().recent();
    this.terms = load.terms();
    this.tags = RecentTags.abridge(tags);
    this.unfollowed = tags;
    this.dirty = dirty;
    this.dueAt = dueAt;
    follow(load.view());
  }

  /** Returns the heap that it takes. */
  int bytes() {
    return 112 + (unfollowed == null ? 4 : 12) * tags.length;
  }

  /** Returns whether its positions count in that view's epoch. */
  boolean belongsTo(View view) {
    return recent == view.recent();
  }

  /** Returns whether it is not known to have a successor. Also extends how far it is right. */
  @SuppressWarnings("ReferenceEquality") // A view that is merely equal costs one revalidation.
  boolean current(View view, long nowNanos, Clock clock) {
    return (currentIn == view || revalidate(view))
        && nowNanos - loadedNanos < terms.lifeNanos()
        && (dueAt == Stored.NEVER || clock.millis() < dueAt - terms.earlyMillis());
  }

  /** Returns whether it may be given to a reader with that floor. */
  boolean satisfies(long floor, View view, Clock clock) {
    return belongsTo(view) && includes(floor) && (dueAt == Stored.NEVER || clock.millis() < dueAt);
  }

  boolean includes(long position) {
    return validThrough >= position;
  }

  boolean superseded() {
    return dirty || recent.reachedAfter(tags, validThrough);
  }

  boolean recheckIsDue(long nowNanos) {
    return nowNanos - askedNanos >= RECHECK_NANOS;
  }

  /** Returns true for about one caller in each interval, who asks the store for everybody. */
  boolean claimRecheck(long nowNanos) {
    if (!recheckIsDue(nowNanos)) {
      return false;
    }
    askedNanos = nowNanos;
    return true;
  }

  private void follow(View view) {
    long[] whole = unfollowed;
    long from = whole == null ? Long.MAX_VALUE : view.followedFrom(whole);
    if (from != Long.MAX_VALUE) {
      followedFrom = from;
      unfollowed = null;
    }
  }

  /** Threads may race here: each writes only what is true. */
  private boolean revalidate(View view) {
    long valid = validThrough;
    if (!belongsTo(view) || dirty || recent.reachedAfter(tags, valid)) {
      return false;
    }
    follow(view);
    // No news is good news only if the matcher was looking and this instance was listening.
    if (valid >= Math.max(view.heardFrom(), followedFrom) && view.heardThrough() > valid) {
      valid = view.heardThrough();
      validThrough = valid;
    }
    if (valid < view.settled()) {
      return false;
    }
    currentIn = view;
    return true;
  }
}
