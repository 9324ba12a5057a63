package dev.silovator.tracking.generate;

import static java.util.stream.Collectors.joining;

import dev.silovator.tracking.generate.Relation.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Random queries of {@link GeneratedSchema}: joins of every kind, subqueries in every place, views,
 * CTEs, unions, groups, windows and limits.
 */
public final class QueryGenerator {
  private static final Pattern PARAMETER = Pattern.compile("\\{(\\w+)(?::(\\d))?}");

  /** A FROM clause, with the terms that its comma joins leave to WHERE. */
  private record From(String sql, List<Field> fields, List<String> terms) {}

  private final Dice dice;
  private final Conditions conditions;
  private final List<Relation> commonTables = new ArrayList<>();
  private int aliases;

  private QueryGenerator(long seed) {
    dice = new Dice(seed);
    conditions = new Conditions(dice, this);
  }

  /** Returns the seed's query. Its text is the same for every key, and its parameters differ. */
  public static Query query(long seed, int key) {
    List<@Nullable Object> parameters = new ArrayList<>();
    String sql =
        PARAMETER
            .matcher(new QueryGenerator(seed).statement())
            .replaceAll(match -> {
              parameters.add(
                  match.group(2) == null
                      ? null
                      : Sort.valueOf(match.group(1)).value(key + Integer.parseInt(match.group(2))));
              return "?";
            });
    return new Query(sql, parameters);
  }

  private String statement() {
    String with = "";
    if (dice.chance(2)) {
      with =
          "with recursive w (k0) as (select id from artist where id = {ARTIST:0} union select a.id from artist a join w on a.mentor_id = w.k0) ";
      commonTables.add(Relation.of("w", "k0:ARTIST!"));
    } else if (dice.chance(12)) {
      Relation table = derived(List.of(), 1);
      with = "with w as " + table.sql() + " ";
      commonTables.add(new Relation("w", table.fields()));
    }
    if (dice.chance(25)) {
      From from = from(List.of(), 1);
      Field text = dice.pick(from.fields());
      String order = dice.chance(15) ? " order by " + scalar(from.fields(), 0) : "";
      return with
          + "select %s from %s%s%s"
              .formatted(
                  dice.pick("*", text.owner() + ".*", conditions.name(text)),
                  from.sql(),
                  where(from, List.of(), false, 92, 2),
                  order);
    }
    return with + union(null, 3, List.of(), false, 92, 2).sql();
  }

  /** Returns a subquery of one column, which is of the given sort if one is at hand. */
  String subquery(@Nullable Sort sort, List<Field> outer, boolean correlated, int depth) {
    Relation query = union(sort, 1, outer, correlated, correlated ? 35 : 70, depth);
    // MySQL takes no LIMIT directly under IN.
    return sort != null && query.sql().contains(" limit ")
        ? "(select * from (" + query.sql() + ") t" + aliases++ + ")"
        : "(" + query.sql() + ")";
  }

  String scalar(List<Field> outer, int depth) {
    From from = from(outer, 0);
    String column = conditions.name(dice.prefer(from.fields(), field -> field.sort().numeric()));
    return "(select %s from %s%s)"
        .formatted(
            dice.pick("count(*)", "max(" + column + ")"),
            from.sql(),
            where(from, outer, dice.chance(80), 35, depth));
  }

  private Relation derived(List<Field> outer, int depth) {
    Relation query = union(null, 3, outer, !outer.isEmpty(), 30, depth);
    return new Relation("(" + query.sql() + ")", query.fields());
  }

  private Relation union(
      @Nullable Sort sort,
      int width,
      List<Field> outer,
      boolean correlated,
      int anchorChance,
      int depth) {
    Relation first = block(sort, width, outer, correlated, anchorChance, depth);
    if (dice.chance(90) || !first.fields().get(0).sort().numeric()) {
      return first;
    }
    Relation second =
        block(first.fields().get(0).sort(), width, outer, correlated, anchorChance, depth - 1);
    return new Relation(
        "(%s) %s (%s)"
            .formatted(
                first.sql(),
                dice.pick("union", "union all", "union all", "except", "intersect"),
                second.sql()),
        first.fields());
  }

  private Relation block(
      @Nullable Sort sort,
      int width,
      List<Field> outer,
      boolean correlated,
      int anchorChance,
      int depth) {
    From from = from(outer, depth);
    // Which spelling stands for a group of equal texts is up to MySQL, so only IN gets to see text.
    List<Field> numbers = from.fields().stream().filter(field -> field.sort().numeric()).toList();
    Field key =
        sort == null || sort.numeric()
            ? dice.prefer(
                numbers, field -> field.indexed() && (sort == null || field.sort() == sort))
            : dice.prefer(
                from.fields(),
                field ->
                    field.sort() == sort
                        || (field.sort().numeric()
                            && from.fields().stream().noneMatch(each -> each.sort() == sort)));
    Field other = dice.prefer(numbers, Field::indexed);
    String first = conditions.name(key);
    String second = conditions.name(other);
    String number = conditions.name(dice.pick(numbers));
    List<String> items = new ArrayList<>(List.of(first, second, number));
    String tail = "";
    switch (dice.below(14)) {
      case 0, 1 -> {
        items.set(2, dice.pick("count(*)", "sum(" + number + ")"));
        tail = " group by " + first + ", " + second + dice.pick("", "", " having count(*) > 1");
      }
      case 2 ->
          items.replaceAll(item -> dice.chance(50) ? "max(" + number + ")" : "count(" + item + ")");
      case 3 ->
          items.set(
              2,
              "%s over (partition by %s order by %s)"
                  .formatted(dice.pick("rank()", "count(*)"), dice.pick(first, second), number));
      case 4 ->
          tail =
              " order by " + (width == 1 ? "1" : "3, 2 desc, 1") + " limit " + (1 + dice.below(2));
      case 5 -> items.set(2, depth > 0 ? scalar(from.fields(), depth - 1) : number + " + 1");
      default -> {}
    }
    String list =
        IntStream.range(0, width).mapToObj(i -> items.get(i) + " k" + i).collect(joining(", "));
    String sql =
        "select %s%s from %s%s%s"
            .formatted(
                dice.chance(12) ? "distinct " : "",
                list,
                from.sql(),
                where(from, outer, correlated, anchorChance, depth),
                tail);
    return new Relation(
        sql,
        List.of(
                new Field("", "k0", key.sort(), true),
                new Field("", "k1", other.sort(), true),
                new Field("", "k2", Sort.SMALL, dice.chance(30)))
            .subList(0, width));
  }

  private String where(
      From from, List<Field> outer, boolean correlated, int anchorChance, int depth) {
    List<String> terms = new ArrayList<>(from.terms());
    if (correlated) {
      terms.add(conditions.join(from.fields(), outer));
    }
    if (dice.chance(anchorChance)) {
      terms.add(conditions.anchor(from.fields()));
    }
    if (dice.chance(depth > 1 ? 55 : 30)) {
      terms.add(dice.below(terms.size() + 1), conditions.any(from.fields(), outer, depth));
    }
    String branch = dice.chance(8) ? " or " + conditions.anchor(from.fields()) : "";
    return terms.isEmpty() ? "" : " where " + String.join(" and ", terms) + branch;
  }

  private From from(List<Field> outer, int depth) {
    Relation first = source(depth);
    StringBuilder sql = new StringBuilder(first.sql());
    List<Field> fields = new ArrayList<>(first.fields());
    List<String> terms = new ArrayList<>();
    int joins = dice.below(depth > 0 ? 3 : 2);
    for (int i = 0; i < joins; i++) {
      Relation next = dice.chance(10) ? nested(depth - 1) : source(depth);
      String kind =
          dice.pick(" join ", " join ", " join ", " left join ", " left join ", " right join ");
      List<String> shared =
          next.fields().stream()
              .map(Field::name)
              .filter(name ->
                  name.endsWith("_id")
                      && fields.stream().filter(field -> field.name().equals(name)).count() == 1
                      && next.fields().stream().filter(field -> field.name().equals(name)).count()
                          == 1)
              .toList();
      if (depth > 0 && dice.chance(6)) {
        Relation lateral = derived(List.copyOf(fields), depth - 1).as("t" + aliases++);
        sql.append(dice.pick(" join", " left join"))
            .append(" lateral ")
            .append(lateral.sql())
            .append(" on true");
        fields.addAll(lateral.fields());
        continue;
      }
      if (i == joins - 1 && dice.chance(12)) {
        sql.append(", ").append(next.sql());
        terms.add(conditions.join(fields, next.fields()));
      } else if (i == 0 && !shared.isEmpty() && dice.chance(40)) {
        sql.append(
            dice.chance(30) && !next.sql().startsWith("(")
                ? " natural" + kind + next.sql()
                : kind + next.sql() + " using (" + dice.pick(shared) + ")");
      } else {
        sql.append(kind)
            .append(next.sql())
            .append(" on ")
            .append(conditions.join(fields, next.fields()));
        List<Field> both = Stream.concat(fields.stream(), next.fields().stream()).toList();
        if (dice.chance(25)) {
          sql.append(dice.pick(" and ", " and ", " and ", " or "))
              .append(conditions.any(both, outer, Math.min(depth, 1)));
        }
      }
      fields.addAll(next.fields());
    }
    return new From(sql.toString(), fields, terms);
  }

  private Relation nested(int depth) {
    Relation left = source(depth);
    Relation right = source(depth);
    return new Relation(
        "(%s %s %s on %s)"
            .formatted(
                left.sql(),
                dice.pick("join", "left join"),
                right.sql(),
                conditions.join(left.fields(), right.fields())),
        Stream.concat(left.fields().stream(), right.fields().stream()).toList());
  }

  private Relation source(int depth) {
    Relation relation;
    if (!commonTables.isEmpty() && dice.chance(70)) {
      // Read once only: MySQL 9.6.0 fails, or even crashes, on some queries that share a CTE.
      relation = commonTables.remove(0);
    } else if (depth > 0 && dice.chance(14)) {
      relation = derived(List.of(), depth - 1);
    } else {
      relation = dice.pick(dice.chance(10) ? GeneratedSchema.VIEWS : GeneratedSchema.TABLES);
    }
    return relation.as("t" + aliases++);
  }
}
