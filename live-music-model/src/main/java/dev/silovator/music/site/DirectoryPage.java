package dev.silovator.music.site;

import dev.silovator.music.listing.Page;
import java.util.List;

/** A page of all artists, venues or users, by name. It lags by up to ten seconds. */
public interface DirectoryPage {
  Page page();

  List<Directory.Entry> entries();

  /** The key. */
  record Address(Directory directory, int page) {}
}
