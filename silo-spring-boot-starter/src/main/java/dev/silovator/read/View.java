package dev.silovator.read;

import dev.silovator.broker.Notice;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.RecentTags;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What this instance knows of the matcher's progress at one moment. A reader takes it before it
 * looks at any document, since the marks that it vouches for were stored before it was made.
 *
 * @param checkpoint null if none has been read, or none can be trusted
 * @param recent the tags heard of; a new one starts when entries in memory must be forgotten
 * @param storeUp whether MongoDB answered when last asked
 * @param matched the greatest that was read or heard
 * @param settled likewise
 * @param heardFrom every tag reached after this position has been heard
 * @param heardThrough the {@code settled} of the last notice
 * @param shapeStarts for each shape that the matcher follows, the position after which it has
 */
record View(
    @Nullable Checkpoint checkpoint,
    RecentTags recent,
    boolean storeUp,
    long matched,
    long settled,
    long heardFrom,
    long heardThrough,
    Map<Long, Long> shapeStarts) {

  static View unknown() {
    return new View(null, new RecentTags(), false, -1, -1, Long.MAX_VALUE, -1, Map.of());
  }

  /** Returns the checkpoint if documents can be read and written now. */
  @Nullable Checkpoint usable() {
    return storeUp ? checkpoint : null;
  }

  View withStoreDown() {
    return new View(
        checkpoint, recent, false, matched, settled, heardFrom, heardThrough, shapeStarts);
  }

  /**
   * The store may have come back older than {@code settled}, so its documents speak for themselves.
   */
  View withStoreUnverified() {
    return storeUp
        ? this
        : new View(checkpoint, recent, true, matched, -1, heardFrom, heardThrough, shapeStarts);
  }

  View read(Checkpoint read, Map<Long, Long> starts) {
    return new View(
        read,
        recent,
        true,
        Math.max(matched, read.matched()),
        Math.max(settled, read.settled()),
        heardFrom,
        heardThrough,
        starts);
  }

  View heard(Notice.Progress notice, boolean afterGap) {
    return new View(
        checkpoint,
        recent,
        storeUp,
        Math.max(matched, notice.matched()),
        Math.max(settled, notice.settled()),
        afterGap
            ? Math.max(notice.position(), heardFrom == Long.MAX_VALUE ? 0 : heardFrom)
            : heardFrom,
        notice.settled(),
        shapeStarts);
  }

  /** Returns the position after which the matcher has followed all the shapes among some tags. */
  long followedFrom(long[] tags) {
    long from = 0;
    for (long tag : tags) {
      if (RecentTags.isShape(tag)) {
        from = Math.max(from, shapeStarts.getOrDefault(tag, Long.MAX_VALUE));
      }
    }
    return from;
  }
}
