package dev.silovator.tracking;

import dev.silovator.schema.Identifiers;
import dev.silovator.tracking.Operand.Ref;
import dev.silovator.tracking.Scope.Frame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.JdbcParameter;
import net.sf.jsqlparser.expression.JsonAggregateFunction;
import net.sf.jsqlparser.expression.MySQLGroupConcat;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.FullTextSearch;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Finds the columns, subqueries, aggregates and windows of any expression. */
final class ExpressionReader {
  private static final Pattern AGGREGATE =
      Pattern.compile(
          "count|sum|avg|min|max|bit_(and|or|xor)|std(dev(_pop|_samp)?)?|var(iance|_pop|_samp)");
  private static final Pattern ORDERED_AGGREGATE =
      Pattern.compile("group_concat|json_(array|object)agg|st_collect");

  /** Units, types and functions without parentheses, which JSqlParser parses as columns. */
  private static final Pattern KEYWORD =
      Pattern.compile(
          """
          (sql_tsi_)?(year|quarter|month|week|day|hour|minute|second|microsecond)(_(month|hour|minute|second|microsecond))?
          |(current|utc)_(date|time|timestamp)|localtime(stamp)?|current_user|unknown
          |date|time|datetime|timestamp|n?char|binary|(un)?signed|decimal|double|float|real|json
          |utf\\d+(mb\\d)?|latin\\d|ascii
          """,
          Pattern.CASE_INSENSITIVE | Pattern.COMMENTS);

  private final Reading reading;
  private final QueryReader queries;

  /** The occurrence of each column met so far, in order. */
  private final List<Source> met = new ArrayList<>();

  ExpressionReader(Reading reading, QueryReader queries) {
    this.reading = reading;
    this.queries = queries;
  }

  static Expression unwrap(Expression expression) {
    Expression inner = expression;
    while (inner instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
      inner = list.get(0);
    }
    return inner;
  }

  /** Reads an expression, and returns it if it is a bare column or a value. */
  @Nullable Operand operand(Expression expression, Scope scope) {
    Expression inner = unwrap(expression);
    if (inner instanceof Column column) {
      return column(column, scope);
    }
    if (inner instanceof JdbcParameter parameter) {
      return new Operand.Value(scope.syntax().firstSlot + parameter.getIndex() - 1, -1);
    }
    read(inner, scope);
    return null;
  }

  void read(@Nullable Object node, Scope scope) {
    if (node instanceof Column column) {
      column(column, scope);
    } else if (node instanceof Select select) {
      queries.query(select, scope, false);
    } else if (node instanceof ExistsExpression exists
        && exists.getRightExpression() instanceof Select select) {
      queries.query(select, scope, true);
    } else if (node instanceof WindowDefinition window) {
      window(window, scope);
    } else if (node instanceof AnalyticExpression analytic && analytic.getWindowName() != null) {
      // A named window is read where it is defined.
      Syntax.children(node)
          .forEach(child ->
              read(child instanceof WindowDefinition ? Syntax.children(child) : child, scope));
    } else if (node instanceof Table) {
      throw new Unreadable("it names a table in an unexpected place");
    } else if (node != null) {
      int first = met.size();
      Syntax.children(node).forEach(child -> read(child, scope));
      classify(node, met.subList(first, met.size()), scope);
    }
  }

  void window(WindowDefinition window, Scope scope) {
    List<@Nullable Ref> keys = new ArrayList<>();
    for (Object key : window.getPartitionBy()) {
      keys.add(operand((Expression) key, scope) instanceof Ref column ? column : null);
    }
    scope.block().partitions.add(keys);
    reading.orderMatters = true;
    read(window.getOrderBy(), scope);
    read(window.getWindowElement(), scope);
  }

  private void classify(Object node, List<Source> arguments, Scope scope) {
    String name = "";
    if (node instanceof Function function && function.getMultipartName() != null) {
      List<String> parts = function.getMultipartName();
      name = Names.readLower(parts.get(parts.size() - 1));
      reading.calls.add(name);
      if (parts.size() > 1
          && !reading.schema.sameName(Names.read(parts.get(0)), reading.schema.database())) {
        reading.untracked.add(Names.read(parts.get(0)) + "." + name + "() is in another database");
        throw new Unreadable("it calls a function of another database");
      }
    } else if (node instanceof FullTextSearch) {
      arguments.forEach(ExpressionReader::rank);
    } else if (node instanceof JsonAggregateFunction) {
      // It may have an OVER clause, which JSqlParser keeps in a form of its own.
      scope.block().partitions.add(List.of());
    }
    boolean ordered =
        node instanceof MySQLGroupConcat
            || node instanceof JsonAggregateFunction
            || ORDERED_AGGREGATE.matcher(name).matches();
    reading.orderMatters |= ordered || name.equals("any_value");
    if (ordered || AGGREGATE.matcher(name).matches()) {
      scope.block().aggregated = true;
      // An aggregate of outer columns alone aggregates the outer query.
      if (arguments.stream().noneMatch(scope.block().sources::contains)) {
        arguments.forEach(source -> source.block.aggregated = true);
      }
    }
  }

  private static void rank(Source source) {
    source.ranked = true;
    source.arms.forEach(arm -> arm.sources.forEach(ExpressionReader::rank));
  }

  /** Marks every column that the name may mean as read, and returns it if there is no doubt. */
  @Nullable Ref column(Column column, Scope scope) {
    String name = Identifiers.foldCase(scope.syntax().name(column, column.getColumnName()));
    Table qualifier =
        column.getTable() == null || column.getTable().getName() == null ? null : column.getTable();
    boolean doubt = qualifier == null && Names.doubtful(column.getColumnName());
    Set<@Nullable Ref> meanings = new HashSet<>();
    for (Frame frame : scope.frames()) {
      List<Source> sources = qualifier == null ? frame.sources() : sources(qualifier, frame);
      List<Ref> found = named(name, qualifier == null ? frame.unqualified() : List.of(), sources);
      meanings.addAll(found);
      for (Ref ref : found) {
        ref.source().reads.add(name);
        met.add(ref.source());
      }
      for (int i = 0; qualifier == null && frame.aliases() && i < frame.block().names.size(); i++) {
        if (frame.block().names.get(i).equals(name)) {
          meanings.add(frame.block().output(i));
        }
      }
      doubt |= frame.vague();
      if (!found.isEmpty()) {
        return doubt || meanings.size() > 1 ? null : found.get(0);
      }
      doubt |= sources.stream().anyMatch(source -> source.open || source.names.contains(""));
    }
    if (meanings.isEmpty()) {
      if (qualifier != null && !doubt) {
        throw new Unreadable("it reads the unknown column " + name);
      }
      reading.strayWords.add(name);
      reading.hasUnresolvedName |= !doubt && !KEYWORD.matcher(column.getColumnName()).matches();
    }
    return doubt || meanings.size() != 1 ? null : meanings.iterator().next();
  }

  List<Source> sources(Table qualifier, Frame frame) {
    String alias = Names.read(qualifier.getName());
    return frame.sources().stream()
        .filter(source -> reading.schema.sameName(source.alias, alias))
        .toList();
  }

  private static List<Ref> named(String name, List<Ref> preferred, List<Source> sources) {
    List<Ref> found = preferred.stream().filter(ref -> ref.name().equals(name)).toList();
    return found.isEmpty()
        ? sources.stream()
            .flatMap(source -> source.columns().stream())
            .filter(ref -> ref.name().equals(name))
            .toList()
        : found;
  }
}
