package dev.silovator.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import dev.silovator.loop.Outage;
import dev.silovator.schema.Column;
import dev.silovator.schema.Schema;
import dev.silovator.schema.ValueKind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcOperations;

/** Takes all the hops of one level of a round, in as few statements as their values fit in. */
final class HopQuery {
  /** MySQL gives up on an index when a list's ranges outgrow the optimiser's memory. */
  private static final int VALUES_PER_ARM = 5_000;

  private static final int VALUES_PER_STATEMENT = 20_000;

  /** One hop from a set of values. Walks that ask the same share the answer. */
  record Step(Route.Hop hop, Set<List<String>> values) {}

  private record Arm(int step, String sql, List<Object> parameters) {}

  private final Schema schema;
  private final JdbcOperations jdbc;
  private final List<Step> steps;
  private final int cap;
  private final int width;
  private final List<List<Column>> outputs = new ArrayList<>();
  private final List<Set<List<String>>> found = new ArrayList<>();
  private final Set<Integer> lost = new HashSet<>();

  HopQuery(Schema schema, JdbcOperations jdbc, List<Step> steps, int cap) {
    this.schema = schema;
    this.jdbc = jdbc;
    this.steps = steps;
    this.cap = cap;
    this.width = steps.stream().mapToInt(step -> step.hop().to().size()).max().orElse(0);
  }

  /** Returns the values that each step leads to, or null for one that passed the cap or failed. */
  List<@Nullable Set<List<String>>> run() {
    List<Arm> batch = new ArrayList<>();
    int size = 0;
    for (int step = 0; step < steps.size(); step++) {
      Route.Hop hop = steps.get(step).hop();
      outputs.add(Route.columns(schema, hop.table(), hop.to()));
      found.add(new HashSet<>());
      List<List<String>> values = List.copyOf(steps.get(step).values());
      int chunk = VALUES_PER_ARM / hop.match().size();
      for (int from = 0; from < values.size() && !lost.contains(step); from += chunk) {
        try {
          batch.add(arm(step, values.subList(from, Math.min(values.size(), from + chunk))));
          size += batch.get(batch.size() - 1).parameters().size();
        } catch (IllegalArgumentException | DateTimeException e) {
          // The event was spelt for a type that the column no longer has.
          lost.add(step);
        }
        if (size >= VALUES_PER_STATEMENT) {
          send(batch);
          batch.clear();
          size = 0;
        }
      }
    }
    send(batch);
    List<@Nullable Set<List<String>>> results = new ArrayList<>();
    for (int step = 0; step < steps.size(); step++) {
      results.add(lost.contains(step) ? null : found.get(step));
    }
    return results;
  }

  private Arm arm(int step, List<List<String>> values) {
    Route.Hop hop = steps.get(step).hop();
    List<Column> match = Route.columns(schema, hop.table(), hop.match());
    List<Object> parameters = new ArrayList<>();
    for (List<String> value : values) {
      for (int i = 0; i < match.size(); i++) {
        parameters.add(requireNonNull(match.get(i).kind()).parse(value.get(i)));
      }
    }
    List<String> selected =
        new ArrayList<>(outputs.get(step).stream().map(HopQuery::asBytes).toList());
    selected.addAll(Collections.nCopies(width - selected.size(), "null"));
    String row =
        match.size() == 1
            ? "?"
            : "(" + String.join(",", Collections.nCopies(match.size(), "?")) + ")";
    String sql =
        "(select distinct %d, %s from %s where (%s) in (%s) and %s limit %d)"
            .formatted(
                step,
                String.join(", ", selected),
                Schema.quote(hop.table()),
                hop.match().stream().map(Schema::quote).collect(joining(", ")),
                String.join(",", Collections.nCopies(values.size(), row)),
                hop.to().stream()
                    .map(name -> Schema.quote(name) + " is not null")
                    .collect(joining(" and ")),
                cap + 1);
    return new Arm(step, sql, parameters);
  }

  /** Gives every arm the same type, so that UNION converts nothing. */
  private static String asBytes(Column column) {
    return (column.kind() == ValueKind.TEXT
            ? "cast(convert(%s using utf8mb4) as binary)"
            : "cast(%s as binary)")
        .formatted(Schema.quote(column.name()));
  }

  private void send(List<Arm> arms) {
    if (arms.isEmpty()) {
      return;
    }
    try {
      jdbc.query(
          // Within the socket's timeout, or a slow hop would look like an outage and be tried for
          // ever.
          arms.stream()
              .map(Arm::sql)
              .collect(joining(" union all "))
              .replaceFirst("select", "select /*+ MAX_EXECUTION_TIME(6000) */"),
          this::collect,
          arms.stream().flatMap(arm -> arm.parameters().stream()).toArray());
    } catch (DataAccessException e) {
      int code =
          e.getMostSpecificCause() instanceof SQLException refusal ? refusal.getErrorCode() : 0;
      if (code == 0 || (Outage.ofMySql(e) && code != MysqlErrorNumbers.ER_QUERY_TIMEOUT)) {
        throw e;
      }
      // The server refused the statement, as it does after DDL. Only the arm at fault is given up.
      if (arms.size() == 1) {
        lost.add(arms.get(0).step());
      } else {
        arms.forEach(arm -> send(List.of(arm)));
      }
    }
  }

  private void collect(ResultSet row) throws SQLException {
    int step = row.getInt(1);
    List<String> value = new ArrayList<>(width);
    try {
      for (Column column : outputs.get(step)) {
        value.add(spell(requireNonNull(column.kind()), row.getBytes(value.size() + 2)));
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      lost.add(step);
    }
    if (!lost.contains(step) && found.get(step).add(value) && found.get(step).size() > cap) {
      lost.add(step);
    }
  }

  private static String spell(ValueKind kind, byte[] bytes) {
    String text = new String(bytes, UTF_8);
    Object value =
        kind == ValueKind.BYTES
            ? bytes
            : kind.parse(kind == ValueKind.DATETIME ? text.replace(' ', 'T') : text);
    return requireNonNull(kind.spell(value));
  }
}
