package dev.silovator.music.concert;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import java.io.Serializable;

/** That a user went, or is going, to a concert. */
@Entity
public class Attendance {
  @EmbeddedId private Pair id;

  protected Attendance() {}

  public Attendance(Pair id) {
    this.id = id;
  }

  public Pair getId() {
    return id;
  }

  /** A concert and a user. */
  @Embeddable
  public record Pair(long concertId, long userId) implements Serializable {}
}
