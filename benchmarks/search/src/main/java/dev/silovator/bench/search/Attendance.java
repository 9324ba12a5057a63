package dev.silovator.bench.search;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;

/** That a user went to a concert. */
@Entity
@Table(name = "attendance")
public class Attendance {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  @ManyToOne(fetch = FetchType.LAZY)
  Concert concert;

  @Column(name = "user_id")
  long userId;

  protected Attendance() {}

  Attendance(Concert concert, long userId) {
    this.concert = concert;
    this.userId = userId;
  }
}
