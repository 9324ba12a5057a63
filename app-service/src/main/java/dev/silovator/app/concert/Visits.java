package dev.silovator.app.concert;

import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Version;
import dev.silovator.music.concert.AttendanceRepository;
import dev.silovator.music.concert.ConcertRepository;
import dev.silovator.music.concert.Review;
import dev.silovator.music.concert.ReviewRepository;
import dev.silovator.music.user.UserRepository;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Writes what a user says of a concert: that they were there, and what they made of it. */
@Component
class Visits {
  record ReviewInput(
      @NotBlank
          @Size(max = Review.MAX_LENGTH, message = "must have at most {max} characters")
          @Pattern(
              regexp = "[\\t\\r\\n[^\\p{Cc}\\p{Cs}]]*",
              message = "must have no control characters")
          String body,
      @Nullable String version) {}

  record ReviewData(long concertId, long userId, String body, String version) {
    static ReviewData of(long concertId, long userId, String body) {
      return new ReviewData(concertId, userId, body, Version.of(body));
    }
  }

  private final AttendanceRepository attendances;
  private final ReviewRepository reviews;
  private final ConcertRepository concerts;
  private final UserRepository users;

  Visits(
      AttendanceRepository attendances,
      ReviewRepository reviews,
      ConcertRepository concerts,
      UserRepository users) {
    this.attendances = attendances;
    this.reviews = reviews;
    this.concerts = concerts;
    this.users = users;
  }

  void mark(long concertId, long userId) {
    try {
      attendances.mark(concertId, userId);
    } catch (DataIntegrityViolationException noParent) {
      requireBoth(concertId, userId);
      throw noParent;
    }
  }

  /** A review stays, so that a slip of the finger loses no writing. */
  void unmark(long concertId, long userId) {
    requireBoth(concertId, userId);
    attendances.unmark(concertId, userId);
  }

  /** Returns the review, whose body is empty if none has been written. */
  ReviewData review(long concertId, long userId) {
    requireBoth(concertId, userId);
    return ReviewData.of(
        concertId,
        userId,
        reviews.findByConcertIdAndUserId(concertId, userId).map(Review::getBody).orElse(""));
  }

  /** Saves the review, and marks its author as having been there. */
  @Transactional
  ReviewData write(long concertId, long userId, ReviewInput input) {
    // The review may have no row to lock yet, so its author's stands in.
    users.findLockedById(userId);
    requireBoth(concertId, userId);
    Review review =
        reviews
            .findByConcertIdAndUserId(concertId, userId)
            .orElseGet(() -> new Review(concertId, userId, ""));
    Version.check(input.version(), Version.of(review.getBody()), review.getBody());
    attendances.mark(concertId, userId);
    review.setBody(input.body().replace("\r\n", "\n").strip());
    return ReviewData.of(concertId, userId, reviews.save(review).getBody());
  }

  void erase(long concertId, long userId) {
    requireBoth(concertId, userId);
    reviews.remove(concertId, userId);
  }

  private void requireBoth(long concertId, long userId) {
    if (!concerts.existsById(concertId)) {
      throw Refusal.missing("concert", concertId);
    }
    if (!users.existsById(userId)) {
      throw Refusal.missing("user", userId);
    }
  }
}
