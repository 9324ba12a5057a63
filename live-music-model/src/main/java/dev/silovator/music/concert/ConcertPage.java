package dev.silovator.music.concert;

import dev.silovator.music.listing.Named;
import java.time.LocalDate;
import java.util.List;

/** A concert's page. It shows no artist's totals, so other concerts do not rebuild it. */
public interface ConcertPage {
  Details details();

  /** Returns the artists, the headliner first. */
  List<Named> lineUp();

  Attendees attendees();

  Reviews reviews();

  /** Returns what to call the concert: its title, else its headliner, else its venue. */
  default String heading() {
    if (!details().title().isEmpty()) {
      return details().title();
    }
    return lineUp().isEmpty() ? details().venue().name() : lineUp().get(0).name();
  }

  /** When and where. A concert is past once its day has ended in UTC. */
  record Details(
      String title, LocalDate date, boolean past, boolean cancelled, Named venue, String city) {}
}
