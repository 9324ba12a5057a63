package dev.silovator.music.listing;

import dev.silovator.SiloTime;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The halves of a diary. A concert is upcoming until its day has ended in UTC. */
public enum Tense {
  UPCOMING("c.date >= ? order by c.date, c.id"),
  PAST("c.date < ? order by c.date desc, c.id desc");

  final String sql;

  Tense(String sql) {
    this.sql = sql;
  }

  /** Makes a document due when its next concert becomes past, and at no other midnight. */
  public static void changesAfter(@Nullable LocalDate nextConcert, SiloTime time) {
    if (nextConcert == null) {
      time.neverChanges();
    } else {
      time.changesAt(nextConcert.plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant());
    }
  }
}
