package dev.silovator.music.concert;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

/** What one user wrote about one concert. */
@Entity
public class Review {
  /** The longest text, in characters. */
  public static final int MAX_LENGTH = 5000;

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private @Nullable Long id;

  private long concertId;
  private long userId;
  private String body;

  protected Review() {}

  public Review(long concertId, long userId, String body) {
    this.concertId = concertId;
    this.userId = userId;
    this.body = body;
  }

  public long getId() {
    return requireNonNull(id, "The review has not been saved");
  }

  public long getConcertId() {
    return concertId;
  }

  public long getUserId() {
    return userId;
  }

  public String getBody() {
    return body;
  }

  public void setBody(String body) {
    this.body = body;
  }
}
