package dev.silovator.bench.search;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.JoinTable;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import java.util.Set;

/** The step from an attendance to the artists whose documents it changes. */
@Entity
@Table(name = "concert")
public class Concert {
  @Id long id;

  @ManyToMany
  @JoinTable(
      name = "performance",
      joinColumns = @JoinColumn(name = "concert_id"),
      inverseJoinColumns = @JoinColumn(name = "artist_id"))
  Set<Artist> artists;

  @OneToMany(mappedBy = "concert")
  Set<Attendance> attendances;

  protected Concert() {}
}
