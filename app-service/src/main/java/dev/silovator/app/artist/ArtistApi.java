package dev.silovator.app.artist;

import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.app.artist.Artists.ArtistData;
import dev.silovator.app.artist.Artists.ArtistInput;
import dev.silovator.music.artist.ArtistAttendance;
import dev.silovator.music.artist.TopUser;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import java.net.URI;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/artists")
class ArtistApi {
  record AttendanceData(long totalNumUsersSeenLive, List<TopUser> topUsersSeenLive) {}

  private final Artists artists;
  private final Silo<Long, ArtistAttendance> attendance;

  ArtistApi(Artists artists, Silo<Long, ArtistAttendance> attendance) {
    this.artists = artists;
    this.attendance = attendance;
  }

  @Operation(summary = "How many users have seen the artist live, and the ten who have most often")
  @SiloResponse(open = true)
  @GetMapping("/{id}/attendance")
  AttendanceData getAttendance(@PathVariable long id) {
    ArtistAttendance found = attendance.get(id);
    return new AttendanceData(found.totalNumUsersSeenLive(), found.topUsersSeenLive());
  }

  @Operation(summary = "The artists of one name, whatever its case and accents")
  @GetMapping
  List<ArtistData> findArtists(@RequestParam String name) {
    return artists.named(name);
  }

  @GetMapping("/{id}")
  ArtistData getArtist(@PathVariable long id) {
    return artists.get(id);
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  ResponseEntity<ArtistData> createArtist(@Valid @RequestBody ArtistInput input) {
    ArtistData artist = artists.create(input);
    return ResponseEntity.created(URI.create("/api/artists/" + artist.id())).body(artist);
  }

  @PutMapping("/{id}")
  ArtistData updateArtist(@PathVariable long id, @Valid @RequestBody ArtistInput input) {
    return artists.update(id, input);
  }

  @Operation(summary = "Deletes the artist and its performances")
  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void deleteArtist(@PathVariable long id) {
    artists.delete(id);
  }
}
