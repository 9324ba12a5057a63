package dev.silovator.music.concert;

import static java.util.Objects.requireNonNull;

import dev.silovator.music.venue.Venue;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKeyColumn;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One day's bill at one venue. */
@Entity
public class Concert {
  /** The longest line-up that the site accepts or shows. */
  public static final int MAX_ACTS = 2000;

  /** What {@link #isPlausible} asks, in words. */
  public static final String PLAUSIBLE_YEARS = "between 1900 and 2099";

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private @Nullable Long id;

  @ManyToOne(fetch = FetchType.LAZY, optional = false)
  private Venue venue;

  private LocalDate date;
  private boolean cancelled;
  private String title = "";

  @ElementCollection
  @CollectionTable(name = "performance", joinColumns = @JoinColumn(name = "concert_id"))
  @MapKeyColumn(name = "artist_id")
  @Column(name = "billing")
  private Map<Long, Integer> billingByArtist = new HashMap<>();

  protected Concert() {}

  public Concert(Venue venue, LocalDate date) {
    this.venue = venue;
    this.date = date;
  }

  /** Says whether a date could be a concert's, and is not a slip in typing the year. */
  public static boolean isPlausible(LocalDate date) {
    return date.getYear() >= 1900 && date.getYear() <= 2099;
  }

  public long getId() {
    return requireNonNull(id, "The concert has not been saved");
  }

  public Venue getVenue() {
    return venue;
  }

  public void setVenue(Venue venue) {
    this.venue = venue;
  }

  public LocalDate getDate() {
    return date;
  }

  public void setDate(LocalDate date) {
    this.date = date;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void setCancelled(boolean cancelled) {
    this.cancelled = cancelled;
  }

  /** Returns the name of the festival or tour, or an empty string. */
  public String getTitle() {
    return title;
  }

  public void setTitle(String title) {
    this.title = title;
  }

  /** Returns the artists' ids, the headliner first. */
  public List<Long> getLineUp() {
    return billingByArtist.entrySet().stream()
        .sorted(
            Map.Entry.<Long, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Sets the line-up, writing only the performances that differ. */
  public void setLineUp(Collection<Long> artistIds) {
    Set<Long> distinct = new LinkedHashSet<>(artistIds);
    billingByArtist.keySet().retainAll(distinct);
    int billing = 0;
    for (Long artistId : distinct) {
      billingByArtist.put(artistId, billing++);
    }
  }
}
