package dev.silovator.app.artist;

import dev.silovator.app.web.Line;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Version;
import dev.silovator.music.artist.Artist;
import dev.silovator.music.artist.ArtistRepository;
import jakarta.validation.constraints.NotBlank;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Reads and writes artists in the model, for the forms and the API alike. */
@Component
@Transactional
class Artists {
  record ArtistInput(@NotBlank @Line String name, @Nullable String version) {}

  record ArtistData(long id, String name, String version) {
    static ArtistData of(Artist artist) {
      return new ArtistData(artist.getId(), artist.getName(), Version.of(artist.getName()));
    }
  }

  private final ArtistRepository artists;

  Artists(ArtistRepository artists) {
    this.artists = artists;
  }

  @Transactional(readOnly = true)
  ArtistData get(long id) {
    return ArtistData.of(artists.findById(id).orElseThrow(() -> Refusal.missing("artist", id)));
  }

  @Transactional(readOnly = true)
  List<ArtistData> named(String name) {
    return artists.findByNameOrderById(name.strip(), Limit.of(1000)).stream()
        .map(ArtistData::of)
        .toList();
  }

  ArtistData create(ArtistInput input) {
    return ArtistData.of(artists.save(new Artist(input.name().strip())));
  }

  ArtistData update(long id, ArtistInput input) {
    Artist artist = locked(id);
    Version.check(input.version(), ArtistData.of(artist).version(), artist.getName());
    artist.setName(input.name().strip());
    return ArtistData.of(artist);
  }

  void delete(long id) {
    artists.delete(locked(id));
  }

  private Artist locked(long id) {
    return artists.findLockedById(id).orElseThrow(() -> Refusal.missing("artist", id));
  }
}
