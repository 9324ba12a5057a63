package dev.silovator.bench.fans;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The root of a document. */
@Entity
public class Artist {
  @Id long id;
  String name;

  protected Artist() {}
}
