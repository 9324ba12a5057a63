package dev.silovator.tracking.generate;

import static java.util.stream.Collectors.joining;

import dev.silovator.tracking.generate.Relation.Field;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Random writes to {@link GeneratedSchema}. Conflicts are ignored, so a statement may change
 * nothing; the mix keeps the tables about half full.
 */
public final class WriteGenerator {
  private static final Set<String> CHILDREN =
      Set.of("performance", "attendance", "Review", "ticket");

  private final Dice dice;

  public WriteGenerator(long seed) {
    this.dice = new Dice(seed);
  }

  /** Returns inserts that give empty tables some rows. */
  public List<String> fill() {
    return GeneratedSchema.TABLES.stream()
        .map(table -> insert(table, CHILDREN.contains(table.sql()) ? 14 : 10))
        .toList();
  }

  /** Returns the statements of one transaction: usually one, sometimes several. */
  public List<String> transaction() {
    return Stream.generate(this::statement).limit(dice.chance(80) ? 1 : 2 + dice.below(3)).toList();
  }

  /** Returns one insert, update or delete, which may touch several rows. */
  public String statement() {
    Relation table = dice.pick(GeneratedSchema.TABLES);
    int kind = dice.below(100);
    if (kind < 42) {
      return insert(
          table, table.sql().equals("attendance") ? 1 + dice.below(2) : 1 + dice.below(4));
    }
    Field filter = dice.chance(70) ? table.fields().get(0) : dice.pick(table.fields());
    String rows =
        " where %s <=> %s%s"
            .formatted(filter.name(), value(table, filter), dice.chance(60) ? " limit 1" : "");
    if (kind < (CHILDREN.contains(table.sql()) ? 58 : 52)) {
      return "delete from " + table.sql() + rows;
    }
    Field field = dice.pick(written(table));
    String value = value(table, field);
    if (table.sql().equals("concert") && field.name().equals("id")) {
      // IGNORE does not cover the duplicate that this key's cascade would meet, so avoid a taken
      // id.
      rows =
          " where id = %s and %s not in (select id from (select distinct id from concert limit 9) taken)"
              .formatted(value(table, field), value);
    }
    return "update ignore %s set %s = %s%s".formatted(table.sql(), field.name(), value, rows);
  }

  private String insert(Relation table, int count) {
    List<Field> fields = written(table);
    return "insert ignore into %s (%s) values %s"
        .formatted(
            table.sql(),
            fields.stream().map(Field::name).collect(joining(", ")),
            Stream.generate(() ->
                    fields.stream()
                        .map(field -> value(table, field))
                        .collect(joining(", ", "(", ")")))
                .limit(count)
                .collect(joining(", ")));
  }

  private String value(Relation table, Field field) {
    if (field.name().equals("mark") && dice.chance(30)) {
      return "'👍'";
    }
    int place = table.fields().indexOf(field);
    boolean key =
        !table.sql().equals("attendance") && place < (table.sql().equals("performance") ? 2 : 1);
    return !key && dice.chance(12) ? "null" : field.sort().literal(dice.below(30));
  }

  private static List<Field> written(Relation table) {
    return table.fields().stream().filter(field -> !field.name().equals("band")).toList();
  }
}
