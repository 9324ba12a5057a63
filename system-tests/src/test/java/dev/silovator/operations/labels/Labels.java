package dev.silovator.operations.labels;

import dev.silovator.Presenter;
import dev.silovator.gigs.Artist;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import java.util.Locale;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.persistence.autoconfigure.EntityScan;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Profile;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Reads the tables of {@link Gigs}. The setting {@code label.logic} stands for edits to its code.
 */
@SpringBootConfiguration
@EnableAutoConfiguration
@EntityScan(basePackageClasses = Artist.class)
@Import(Gates.class)
public class Labels {
  public static final String SILO = "label";

  public static Deployment deploy() {
    return new Deployment(Labels.class, Gigs.SCHEMA);
  }

  public interface Label {
    String text();
  }

  public interface WideLabel {
    String text();

    int width();
  }

  @Profile("!wide")
  @Presenter(collection = SILO, of = Artist.class)
  record Plain(Artist artist, Environment settings, JdbcClient jdbc, Gates gates) implements Label {
    @Override
    public String text() {
      gates.pass(artist.id);
      if (artist.id.equals(settings.getProperty("label.hang", Long.class))) {
        new Gates.Gate().stop();
      }
      return switch (settings.getProperty("label.logic", "plain")) {
        case "loud" -> artist.name.toUpperCase(Locale.ROOT);
        case "noted" ->
            artist.name
                + jdbc.sql("select coalesce(notes, '') from artist where id = ?")
                    .param(artist.id)
                    .query(String.class)
                    .single();
        default -> artist.name.equals("Endless") ? artist.name.repeat(2_500_000) : artist.name;
      };
    }
  }

  @Profile("wide")
  @Presenter(collection = SILO, of = Artist.class)
  record Wide(Artist artist) implements WideLabel {
    @Override
    public String text() {
      return artist.name;
    }

    @Override
    public int width() {
      return artist.name.length();
    }
  }
}
