package dev.silovator.app.concert;

import dev.silovator.app.concert.Concerts.ConcertData;
import dev.silovator.app.concert.Concerts.ConcertInput;
import dev.silovator.app.concert.Visits.ReviewData;
import dev.silovator.app.concert.Visits.ReviewInput;
import dev.silovator.app.web.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import java.net.URI;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/concerts")
class ConcertApi {
  private final Concerts concerts;
  private final Visits visits;

  ConcertApi(Concerts concerts, Visits visits) {
    this.concerts = concerts;
    this.visits = visits;
  }

  @GetMapping("/{id}")
  ConcertData getConcert(@PathVariable long id) {
    return concerts.get(id);
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  ResponseEntity<ConcertData> createConcert(@Valid @RequestBody ConcertInput input) {
    ConcertData concert = concerts.create(input);
    return ResponseEntity.created(URI.create("/api/concerts/" + concert.id())).body(concert);
  }

  @PutMapping("/{id}")
  ConcertData updateConcert(@PathVariable long id, @Valid @RequestBody ConcertInput input) {
    return concerts.update(id, input);
  }

  @Operation(summary = "Deletes the concert with its performances, attendances and reviews")
  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void deleteConcert(@PathVariable long id) {
    concerts.delete(id);
  }

  @Operation(summary = "Marks an attendance; repeatable")
  @PutMapping("/{id}/attendances/{userId}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void markAttendance(@PathVariable long id, @PathVariable long userId) {
    visits.mark(id, userId);
  }

  @Operation(summary = "Unmarks an attendance; repeatable")
  @DeleteMapping("/{id}/attendances/{userId}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void unmarkAttendance(@PathVariable long id, @PathVariable long userId) {
    visits.unmark(id, userId);
  }

  @GetMapping("/{id}/reviews/{userId}")
  ReviewData getReview(@PathVariable long id, @PathVariable long userId) {
    ReviewData review = visits.review(id, userId);
    if (review.body().isEmpty()) {
      throw Refusal.missing("review of this concert by user", userId);
    }
    return review;
  }

  @Operation(summary = "Writes or replaces a review, and marks the attendance")
  @PutMapping("/{id}/reviews/{userId}")
  ReviewData writeReview(
      @PathVariable long id, @PathVariable long userId, @Valid @RequestBody ReviewInput input) {
    return visits.write(id, userId, input);
  }

  @DeleteMapping("/{id}/reviews/{userId}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void deleteReview(@PathVariable long id, @PathVariable long userId) {
    visits.erase(id, userId);
  }
}
