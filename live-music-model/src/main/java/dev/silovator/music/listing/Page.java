package dev.silovator.music.listing;

import dev.silovator.NoSuchRootException;

/**
 * One page of a list.
 *
 * @param number counted from 1
 * @param size how many items fill a page
 * @param total the length of the whole list
 */
public record Page(int number, int size, long total) {

  /**
   * Returns the page. The first always exists, even if it is empty.
   *
   * @throws NoSuchRootException if the list has no such page, so that no document is stored for it
   */
  public static Page of(int number, int size, long total) {
    Page page = new Page(number, size, total);
    if (number < 1 || number > page.last()) {
      throw new NoSuchRootException("There is no page " + number + "; the last is " + page.last());
    }
    return page;
  }

  public long last() {
    return Math.max(1, (total + size - 1) / size);
  }

  public long offset() {
    return (number - 1L) * size;
  }
}
