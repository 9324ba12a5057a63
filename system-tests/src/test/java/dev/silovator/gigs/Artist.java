package dev.silovator.gigs;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;

/** The table's {@code notes} column is left out, so that nothing reads it. */
@Entity
public class Artist {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  public Long id;

  public String name;
  public String slug;
  public boolean listed = true;

  public String name() {
    return name;
  }
}
