package dev.silovator.gigs;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.JoinTable;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OrderBy;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.Set;

@Entity
public class Concert {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  public Long id;

  public LocalDate date;

  @ManyToOne(fetch = FetchType.LAZY)
  public Venue venue;

  @ManyToMany
  @JoinTable(
      name = "performance",
      joinColumns = @JoinColumn(name = "concert_id"),
      inverseJoinColumns = @JoinColumn(name = "artist_id"))
  @OrderBy("id")
  public Set<Artist> artists = new LinkedHashSet<>();
}
