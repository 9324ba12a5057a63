package dev.silovator.tracking.generate;

import java.util.List;
import java.util.stream.Stream;

/** A table, view or subquery, with its columns. */
record Relation(String sql, List<Field> fields) {

  /**
   * A column.
   *
   * @param owner its table's alias, once it has one
   */
  record Field(String owner, String name, Sort sort, boolean indexed) {}

  /** Reads {@code "id:ARTIST! fee:SMALL"}, where the mark means indexed. */
  static Relation of(String name, String columns) {
    return new Relation(
        name,
        Stream.of(columns.split(" ", -1))
            .map(column -> column.split("[:!]", -1))
            .map(parts -> new Field("", parts[0], Sort.valueOf(parts[1]), parts.length > 2))
            .toList());
  }

  Relation as(String alias) {
    return new Relation(
        sql + " " + alias,
        fields.stream()
            .map(field -> new Field(alias, field.name(), field.sort(), field.indexed()))
            .toList());
  }
}
