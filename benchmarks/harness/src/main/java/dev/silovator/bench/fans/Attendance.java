package dev.silovator.bench.fans;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;

/** That a user went to a concert. */
@Entity
public class Attendance {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  long concertId;
  long userId;

  protected Attendance() {}

  Attendance(long concertId, long userId) {
    this.concertId = concertId;
    this.userId = userId;
  }
}
