package dev.silovator.bench.pipeline;

import java.util.Collection;
import java.util.Map;

/** Something that keeps a document for each artist in step with MySQL. */
public interface Pipeline {
  /** An artist's document. */
  record Document(String name, long fans) {}

  /** Inserts an attendance in a JPA transaction of its own, and returns when that has committed. */
  void attend(long concert, long user);

  /** Returns the documents that exist, by artist, in one query of the store. */
  Map<Long, Document> read(Collection<Long> artists);

  /** Stops taking up changes, which gather until {@link #resume}. */
  void pause();

  void resume();

  /** Returns once what is left over from earlier work is done. */
  void settle() throws Exception;

  /** Empties the store, and leaves it ready for {@link #rebuild}. */
  void clear();

  /** Builds every document, and returns when all can be read. */
  void rebuild() throws Exception;
}
