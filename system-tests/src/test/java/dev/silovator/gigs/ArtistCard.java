package dev.silovator.gigs;

import dev.silovator.Presenter;
import dev.silovator.harness.Gates;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** An artist and the fans who went. Its gate, named by the artist's id, is after all its reads. */
public interface ArtistCard {
  String SILO = "artist_card";

  String name();

  long concerts();

  List<String> fans();

  default boolean popular() {
    return fans().size() > 1;
  }

  @Presenter(collection = SILO, of = Artist.class)
  final class FromModel implements ArtistCard {
    private final String name;
    private final long concerts;
    private final List<String> fans;

    FromModel(Artist artist, Concerts repository, JdbcClient jdbc, Gates gates) {
      this.name = artist.name;
      this.concerts = repository.countByArtistsId(artist.id);
      this.fans =
          jdbc.sql(
                  """
                  select distinct f.name from performance p
                  join attendance a on a.concert_id = p.concert_id join fan f on f.id = a.fan_id
                  where p.artist_id = ? order by f.name\
                  """)
              .param(artist.id)
              .query(String.class)
              .list();
      gates.pass(artist.id);
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public long concerts() {
      return concerts;
    }

    @Override
    public List<String> fans() {
      return fans;
    }
  }
}
