package dev.silovator.music.site;

import java.util.List;

/** The latest additions to a directory. Unlike its pages, this does not lag behind the writer. */
public interface Newest {
  List<Directory.Entry> entries();
}
