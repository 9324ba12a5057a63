package dev.silovator.tracking;

import dev.silovator.schema.Identifiers;
import dev.silovator.schema.Schema;
import dev.silovator.schema.Table;
import dev.silovator.schema.TableStorage;
import dev.silovator.tracking.Operand.Ref;
import dev.silovator.tracking.Scope.CommonTable;
import dev.silovator.tracking.Scope.Frame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.LateralSubSelect;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.TableFunction;
import org.jspecify.annotations.Nullable;

/** Reads a FROM clause into its block's occurrences, and its joins into the block's condition. */
final class FromReader {
  private final Reading reading;
  private final QueryReader queries;
  private final ExpressionReader expressions;
  private final ConditionReader conditions;

  FromReader(
      Reading reading,
      QueryReader queries,
      ExpressionReader expressions,
      ConditionReader conditions) {
    this.reading = reading;
    this.queries = queries;
    this.expressions = expressions;
    this.conditions = conditions;
  }

  /** Reads a list of joins. {@code before} is what stands to its left, which LATERAL can see. */
  Frame read(@Nullable FromItem first, @Nullable List<Join> joins, Frame before, Scope outer) {
    Frame done = Frame.empty(before.block());
    if (first == null) {
      return done;
    }
    Frame current = item(first, before, outer);
    for (Join join : Objects.requireNonNullElse(joins, List.<Join>of())) {
      Frame right = item(join.getFromItem(), before.plus(done).plus(current), outer);
      if (join.isSimple() && join.getOnExpressions().isEmpty()) {
        // A comma ranks below JOIN.
        done = done.plus(current);
        current = right;
      } else {
        current =
            join.isRight() ? join(join, right, current, outer) : join(join, current, right, outer);
      }
    }
    return done.plus(current);
  }

  /** Joins two sides, of which {@code second} is the nullable one if either is. */
  private Frame join(Join join, Frame first, Frame second, Scope outer) {
    boolean isOuter = join.isLeft() || join.isRight();
    int conditionCount =
        join.getOnExpressions().size() + (join.getUsingColumns().isEmpty() ? 0 : 1);
    if (join.isFull()
        || join.isSimple()
        || conditionCount > 1
        || (isOuter && !join.isNatural() && conditionCount == 0)) {
      throw new Unreadable("it nests joins without brackets");
    }
    Frame both = join.isRight() ? second.plus(first) : first.plus(second);
    Term.Clause clause =
        new Term.Clause(
            Set.copyOf(both.sources()), isOuter ? Set.copyOf(second.sources()) : Set.of());
    if (isOuter) {
      both.block().outerJoins.add(clause);
    }
    join.getOnExpressions().forEach(on -> conditions.read(on, clause, outer.inside(both)));
    if (!join.isNatural() && join.getUsingColumns().isEmpty()) {
      return both;
    }
    if (both.open()) {
      throw new Unreadable("it has USING or NATURAL on a table whose columns are unknown");
    }
    Set<String> using = new HashSet<>();
    join.getUsingColumns()
        .forEach(column ->
            using.add(Identifiers.foldCase(outer.syntax().name(column, column.getColumnName()))));
    return merge(
        first, second, name -> join.isNatural() || using.contains(name), using.size(), clause);
  }

  /** Equates the columns that two sides share by name, and lists each once, ahead of the rest. */
  private Frame merge(
      Frame first, Frame second, Predicate<String> joinsOn, int expected, Term.Clause clause) {
    Set<Ref> columns = new LinkedHashSet<>();
    List<Ref> others = new ArrayList<>(second.unqualified());
    List<Term> terms = new ArrayList<>();
    for (Ref left : first.unqualified()) {
      for (Ref right : second.unqualified()) {
        if (left.name().equals(right.name()) && joinsOn.test(left.name())) {
          if (left.name().isEmpty()) {
            throw new Unreadable("it has a NATURAL join on an unnamed column");
          }
          left.source().reads.add(left.name());
          right.source().reads.add(right.name());
          terms.add(new Term.Equal(clause, left, right));
          columns.add(left);
          others.remove(right);
        }
      }
    }
    if (terms.size() < expected) {
      throw new Unreadable("its USING names an unknown column");
    }
    first.block().condition = first.block().condition.and(Condition.of(terms));
    columns.addAll(first.unqualified());
    columns.addAll(others);
    return first.with(second, List.copyOf(columns));
  }

  private Frame item(FromItem item, Frame before, Scope outer) {
    Alias alias = item.getAlias();
    if (item instanceof ParenthesedFromItem nested && alias == null) {
      return read(nested.getFromItem(), nested.getJoins(), before, outer);
    }
    String name = alias == null ? "" : outer.syntax().name(alias, alias.getName());
    Source source;
    switch (item) {
      case net.sf.jsqlparser.schema.Table table -> {
        if (alias != null && alias.getAliasColumns() != null) {
          throw new Unreadable("it has an unknown clause after a table's name");
        }
        String tableName = outer.syntax().name(table, table.getName());
        source = new Source(before.block(), alias == null ? tableName : name);
        if (!table.getName().equalsIgnoreCase("dual")) {
          relation(source, table.getSchemaName(), tableName, outer);
        }
      }
      case ParenthesedSelect select -> {
        Subquery query =
            queries.query(
                select, select instanceof LateralSubSelect ? outer.inside(before) : outer, false);
        source = new Source(before.block(), name);
        source.holds(
            query,
            alias == null || alias.getAliasColumns() == null
                ? List.of()
                : alias.getAliasColumns().stream()
                    .map(column -> Names.readLower(column.name))
                    .toList());
      }
      case TableFunction function -> {
        expressions.read(function.getFunction(), outer.inside(before));
        source = new Source(before.block(), name);
        source.open = true;
      }
      default -> throw new Unreadable("its FROM has something other than tables and subqueries");
    }
    return new Frame(before.block(), List.of(source), source.visibleColumns(), false, false);
  }

  private void relation(Source source, @Nullable String database, String name, Scope scope) {
    Schema schema = reading.schema;
    if (database != null && !schema.sameName(Names.read(database), schema.database())) {
      reading.untracked.add(Names.read(database) + "." + name + " is in another database");
      source.open = true;
      return;
    }
    for (int i = scope.commonTables().size() - 1; database == null && i >= 0; i--) {
      if (schema.sameName(scope.commonTables().get(i).name, name)) {
        commonTable(source, scope.commonTables().get(i));
        return;
      }
    }
    reading.relations.add(name);
    Table table = schema.tables().get(name);
    String view = schema.views().get(name);
    if (table != null) {
      source.holds(table);
      if (schema.hasStorage(name, TableStorage::isFederated)) {
        reading.untracked.add(Mentions.describeFederated(name));
      }
    } else if (view == null) {
      reading.untracked.add(name + " is no table or view of " + schema.database());
      source.open = true;
    } else if (view.isEmpty()) {
      throw new Unreadable("the account lacks SHOW VIEW on " + name);
    } else {
      Template template = new Template(Lexer.tokens(view));
      int firstSlot = reading.slots.size();
      reading.slots.addAll(ViewLiterals.maskLossyValues(template.slots()));
      source.holds(
          queries.text(template.text(), firstSlot),
          schema.viewColumns().getOrDefault(name, List.of()));
    }
  }

  private void commonTable(Source source, CommonTable table) {
    if (table.beingRead) {
      table.recursive = true;
      source.open = true;
      return;
    }
    List<SelectItem<?>> columns =
        Objects.requireNonNullElse(table.item.getWithItemList(), List.of());
    source.holds(
        queries.commonTable(table),
        columns.stream().map(column -> columnName(column, table.scope)).toList());
  }

  private static String columnName(SelectItem<?> column, Scope scope) {
    return Identifiers.foldCase(scope.syntax().name(column, column.toString()));
  }
}
