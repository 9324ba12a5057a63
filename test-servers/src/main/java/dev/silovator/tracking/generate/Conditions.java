package dev.silovator.tracking.generate;

import dev.silovator.tracking.generate.Relation.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Generates the terms of WHERE and ON: those that bind, and those that only seem to. */
final class Conditions {
  private final Dice dice;
  private final QueryGenerator queries;

  Conditions(Dice dice, QueryGenerator queries) {
    this.dice = dice;
    this.queries = queries;
  }

  /** Writes a column in one of the ways that MySQL accepts. */
  String name(Field field) {
    return switch (dice.below(8)) {
      case 0 -> "`" + field.owner() + "`.`" + field.name() + "`";
      case 1 -> field.owner() + "." + field.name().toUpperCase(Locale.ROOT);
      default -> field.owner() + "." + field.name();
    };
  }

  String anchor(List<Field> own) {
    Field field = dice.chance(92) ? dice.prefer(own, Field::indexed) : dice.pick(own);
    Field second =
        dice.prefer(
            own,
            other ->
                other.indexed() && other.owner().equals(field.owner()) && !other.equals(field));
    Supplier<String> pair = () -> "(" + value(field) + ", " + value(second) + ")";
    String both = "(" + name(field) + ", " + name(second) + ")";
    return switch (dice.below(12)) {
      case 0 -> value(field) + " = " + name(field);
      case 1 -> name(field) + " in (" + value(field) + ", " + value(field) + ", {NULL})";
      case 2 -> both + " = " + pair.get();
      case 3 -> both + " in (" + pair.get() + ", " + pair.get() + ")";
      default -> name(field) + " = " + value(field);
    };
  }

  /** Equates a column of each side, of one sort if it can. */
  String join(List<Field> left, List<Field> right) {
    boolean wild = dice.chance(8);
    List<List<Field>> pairs = new ArrayList<>();
    left.forEach(one ->
        right.stream()
            .filter(other ->
                one.sort() == other.sort() || (one.sort().numeric() && other.sort().numeric()))
            .forEach(other -> pairs.add(List.of(one, other))));
    if (pairs.isEmpty()) {
      return "1 = 1";
    }
    List<Field> pair = dice.prefer(pairs, both -> both.stream().allMatch(Field::indexed) || wild);
    if (!wild) {
      List<List<Field>> natural =
          pairs.stream()
              .filter(both ->
                  both.get(0).sort() == both.get(1).sort()
                      && both.stream().allMatch(Field::indexed))
              .toList();
      pair = natural.isEmpty() ? pair : dice.pick(natural);
    }
    return name(pair.get(0)) + (dice.chance(4) ? " <=> " : " = ") + name(pair.get(1));
  }

  /** Returns any condition on the block's columns, safe to put beside AND. */
  String any(List<Field> own, List<Field> outer, int depth) {
    Field field = dice.pick(own);
    List<Field> reach =
        Stream.concat(own.stream(), dice.chance(35) ? outer.stream() : Stream.empty()).toList();
    Supplier<String> inner = () -> any(own, outer, depth - 1);
    return switch (dice.below(depth > 0 ? 20 : 7)) {
      case 0, 1 -> anchor(own);
      case 2 -> name(field) + dice.pick(" is null", " is not null");
      case 3 -> name(field) + dice.pick(" < ", " <> ", " >= ") + value(field);
      case 4 -> join(own, outer.isEmpty() ? own : outer);
      case 5 -> name(field) + " between " + value(field) + " and " + value(field);
      case 6 -> name(field) + " not in (" + value(field) + ")";
      case 7, 8 ->
          "(" + inner.get() + dice.pick(" or ", " or ", " or ", " xor ") + inner.get() + ")";
      case 9 -> "(" + inner.get() + " and " + inner.get() + " or " + inner.get() + ")";
      case 10 ->
          dice.pick("not (%s)", "(%s) is not true", "case when %s then 0 else 1 end = 1")
              .formatted(inner.get());
      case 11, 12, 13, 14 ->
          dice.pick("exists ", "exists ", "not exists ")
              + queries.subquery(null, reach, true, depth - 1);
      case 15, 16, 17 ->
          name(field)
              + dice.pick(" in ", " in ", " not in ", " = any ")
              + queries.subquery(field.sort(), reach, dice.chance(40), depth - 1);
      case 18 ->
          "("
              + name(field)
              + " in "
              + queries.subquery(field.sort(), reach, false, depth - 1)
              + ") is null";
      default ->
          name(dice.prefer(own, each -> each.sort().numeric()))
              + " = "
              + queries.scalar(reach, depth - 1);
    };
  }

  private String value(Field field) {
    return dice.chance(15)
        ? field.sort().literal(dice.below(30))
        : "{" + field.sort() + ":" + dice.below(6) + "}";
  }
}
