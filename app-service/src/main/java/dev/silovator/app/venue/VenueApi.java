package dev.silovator.app.venue;

import dev.silovator.app.venue.Venues.VenueData;
import dev.silovator.app.venue.Venues.VenueInput;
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
@RequestMapping("/api/venues")
class VenueApi {
  private final Venues venues;

  VenueApi(Venues venues) {
    this.venues = venues;
  }

  @GetMapping("/{id}")
  VenueData getVenue(@PathVariable long id) {
    return venues.get(id);
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  ResponseEntity<VenueData> createVenue(@Valid @RequestBody VenueInput input) {
    VenueData venue = venues.create(input);
    return ResponseEntity.created(URI.create("/api/venues/" + venue.id())).body(venue);
  }

  @PutMapping("/{id}")
  VenueData updateVenue(@PathVariable long id, @Valid @RequestBody VenueInput input) {
    return venues.update(id, input);
  }

  @Operation(summary = "Deletes a venue that has no concerts")
  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void deleteVenue(@PathVariable long id) {
    venues.delete(id);
  }
}
