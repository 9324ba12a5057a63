package dev.silovator.example;

import java.util.List;

/** All that a view knows. Each abstract method is a stored field. */
public interface AuthorPage {
  String name();

  List<String> titles();
}
