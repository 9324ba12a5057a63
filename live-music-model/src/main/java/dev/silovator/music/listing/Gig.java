package dev.silovator.music.listing;

import java.time.LocalDate;
import java.util.List;

/**
 * A concert as a row of a list.
 *
 * @param title the name of a festival or tour, or empty
 * @param headliners the top of the bill; empty in an artist's own lists
 * @param otherActs how many more played
 */
public record Gig(
    long id,
    LocalDate date,
    boolean cancelled,
    String title,
    Named venue,
    String city,
    List<String> headliners,
    int otherActs) {
  private static final int HEADLINERS = 3;

  Gig billed(List<String> lineUp) {
    int shown = Math.min(HEADLINERS, lineUp.size());
    return new Gig(
        id,
        date,
        cancelled,
        title,
        venue,
        city,
        List.copyOf(lineUp.subList(0, shown)),
        lineUp.size() - shown);
  }
}
