package dev.silovator.example;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;

@Entity
class Book {
  @Id Long id;
  String title;

  @ManyToOne(fetch = FetchType.LAZY)
  Author author;
}
