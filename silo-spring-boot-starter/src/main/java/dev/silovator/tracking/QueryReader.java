package dev.silovator.tracking;

import static java.util.Objects.requireNonNull;

import dev.silovator.schema.Identifiers;
import dev.silovator.tracking.Operand.Ref;
import dev.silovator.tracking.Scope.CommonTable;
import dev.silovator.tracking.Scope.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.GroupByElement;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** Reduces SELECTs to {@link Block}s. */
final class QueryReader {
  private final Reading reading;
  private final ExpressionReader expressions;
  private final ConditionReader conditions;
  private final FromReader from;
  private final Map<Block, Frame> frames = new HashMap<>();

  QueryReader(Reading reading) {
    this.reading = reading;
    this.expressions = new ExpressionReader(reading, this);
    this.conditions = new ConditionReader(expressions, this);
    this.from = new FromReader(reading, this, expressions, conditions);
  }

  /** Reads a whole statement or view. */
  Subquery text(String text, int firstSlot) {
    Syntax syntax = new Syntax(text, firstSlot);
    reading.assigns |= text.contains(":=");
    reading.partitionSelections.addAll(StandIn.findPartitionSelections(text));
    Subquery query = query(syntax.select, new Scope(syntax, List.of(), List.of()), false);
    reading.strayWords.addAll(syntax.strayWords());
    return query;
  }

  /** Reads a query; under EXISTS, {@code onlyExistence} spares the columns of its {@code *}. */
  Subquery query(Select select, Scope outer, boolean onlyExistence) {
    Scope scope = outer;
    List<CommonTable> declared = new ArrayList<>();
    List<WithItem<?>> items = Objects.requireNonNullElse(select.getWithItemsList(), List.of());
    boolean recursive = items.stream().anyMatch(WithItem::isRecursive);
    for (WithItem<?> item : items) {
      CommonTable table = new CommonTable(Names.read(item.getAlias().getName()), item, scope);
      scope = scope.with(table);
      table.scope = recursive ? scope : table.scope;
      declared.add(table);
    }
    Subquery query =
        select instanceof PlainSelect plain
            ? new Subquery(List.of(block(plain, scope, onlyExistence && !limited(plain))))
            : compound(select, scope, onlyExistence && !limited(select));
    for (CommonTable table : declared) {
      if (!table.used) {
        commonTable(table);
      }
    }
    return query;
  }

  Subquery commonTable(CommonTable table) {
    int first = reading.blocks.size();
    table.used = true;
    table.beingRead = true;
    Subquery query = query(table.item.getSelect(), table.scope, false);
    table.beingRead = false;
    reading
        .blocks
        .subList(first, reading.blocks.size())
        .forEach(block -> block.recursive |= table.recursive);
    return query;
  }

  private Subquery compound(Select select, Scope scope, boolean onlyExistence) {
    List<Block> arms = new ArrayList<>();
    boolean limited = limited(select);
    if (select instanceof ParenthesedSelect bracketed) {
      arms.addAll(query(bracketed.getSelect(), scope, onlyExistence).arms());
    } else if (select instanceof SetOperationList union) {
      for (Select arm : union.getSelects()) {
        arms.addAll(query(arm, scope, false).arms());
        // Without brackets, the last arm's LIMIT is the union's.
        limited |= arm instanceof PlainSelect && limited(arm);
      }
    } else {
      throw new Unreadable("it has a TABLE or VALUES statement");
    }
    if (select.getOrderByElements() != null) {
      Frame first = requireNonNull(frames.get(arms.get(0)));
      expressions.read(select.getOrderByElements(), scope.inside(first.withAliases(true)));
      arms.forEach(arm -> arm.orderKeys.clear());
    }
    for (Block arm : arms) {
      arm.limited |= limited;
    }
    reading.orderMatters |= limited;
    return new Subquery(arms);
  }

  private Block block(PlainSelect select, Scope outer, boolean onlyExistence) {
    outer.syntax().read(select);
    Block block = reading.newBlock();
    Frame frame = from.read(select.getFromItem(), select.getJoins(), Frame.empty(block), outer);
    frames.put(block, frame);
    conditions.read(
        select.getWhere(),
        new Term.Clause(Set.copyOf(block.sources), Set.of()),
        outer.inside(frame));

    Scope scope = outer.inside(frame.withAliases(false));
    for (SelectItem<?> item : select.getSelectItems()) {
      if (item.getExpression() instanceof AllColumns star) {
        star(star, frame, !onlyExistence || select.getHaving() != null);
      } else {
        item(item, outer.inside(frame), scope);
      }
    }
    GroupByElement groupBy = select.getGroupBy();
    if (groupBy != null) {
      for (Object key : groupBy.getGroupByExpressionList()) {
        block.groupKeys.add(key((Expression) key, scope));
      }
      block.aggregated = true;
      block.rolledUp =
          groupBy.isMysqlWithRollup()
              || groupBy.toString().toLowerCase(Locale.ROOT).matches(".*(rollup|cube|grouping).*");
    }
    for (OrderByElement key :
        Objects.requireNonNullElse(select.getOrderByElements(), List.<OrderByElement>of())) {
      block.orderKeys.add(key(key.getExpression(), scope));
      block.rolledUp |= key.isMysqlWithRollup();
    }
    expressions.read(select.getHaving(), scope);
    expressions.read(select.getQualify(), scope);
    for (WindowDefinition window :
        Objects.requireNonNullElse(select.getWindowDefinitions(), List.<WindowDefinition>of())) {
      expressions.window(window, scope);
    }
    block.distinct = select.getDistinct() != null;
    block.limited = limited(select);
    reading.orderMatters |= block.limited && !Ordering.isTotal(block);
    return block;
  }

  private void item(SelectItem<?> item, Scope columns, Scope withAliases) {
    Expression expression = ExpressionReader.unwrap(item.getExpression());
    Ref output = null;
    String name = "";
    if (expression instanceof Column column) {
      output = expressions.column(column, columns);
      name = Names.read(column.getColumnName());
    } else {
      expressions.read(expression, withAliases);
    }
    Alias alias = item.getAlias();
    if (alias != null) {
      // Without AS, it may be a column that follows a keyword which JSqlParser took for one.
      name =
          alias.isUseAs()
              ? columns.syntax().name(alias, alias.getName())
              : Names.read(alias.getName());
    }
    columns.block().names.add(Identifiers.foldCase(name));
    columns.block().outputs.add(output);
  }

  private void star(AllColumns star, Frame frame, boolean reads) {
    List<Ref> columns = frame.unqualified();
    Block block = frame.block();
    if (star instanceof AllTableColumns qualified) {
      List<Source> sources = expressions.sources(qualified.getTable(), frame);
      if (sources.isEmpty()) {
        throw new Unreadable("it selects * from an unknown alias");
      }
      columns = sources.stream().flatMap(source -> source.visibleColumns().stream()).toList();
      block.open |= sources.size() > 1 || sources.get(0).open;
    } else {
      block.open |= frame.open();
    }
    for (Ref column : columns) {
      if (reads) {
        column.source().reads.add(column.name());
      }
      block.names.add(column.name());
      block.outputs.add(column);
    }
  }

  /** Reads a key of GROUP BY or ORDER BY, which may be a place in the select list. */
  private @Nullable Ref key(Expression key, Scope scope) {
    if (key instanceof LongValue place && place.getValue() > 0) {
      return scope.block().output((int) place.getValue() - 1);
    }
    return expressions.operand(key, scope) instanceof Ref column ? column : null;
  }

  private static boolean limited(Select select) {
    return select.getLimit() != null || select.getOffset() != null || select.getFetch() != null;
  }
}
