package dev.silovator.music.venue;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

/** A place where concerts are held. Its city is empty if unknown. */
@Entity
public class Venue {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private @Nullable Long id;

  private String name;
  private String city;

  protected Venue() {}

  public Venue(String name, String city) {
    this.name = name;
    this.city = city;
  }

  public long getId() {
    return requireNonNull(id, "The venue has not been saved");
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public String getCity() {
    return city;
  }

  public void setCity(String city) {
    this.city = city;
  }
}
