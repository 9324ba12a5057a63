package dev.silovator.tracking;

import dev.silovator.schema.Column;
import dev.silovator.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One occurrence in a FROM clause: a table, a query, or something whose rows cannot be traced. */
final class Source {
  final Block block;
  final String alias;

  /** The columns in lower case. */
  final List<String> names = new ArrayList<>();

  final List<@Nullable Origin> origins = new ArrayList<>();
  final Set<String> reads = new TreeSet<>();
  @Nullable Table table;
  List<Block> arms = List.of();

  /** Whether it may have columns besides those named. */
  boolean open;

  /** Whether the result depends on rows that no term lets through, as full-text relevance does. */
  boolean ranked;

  Source(Block block, String alias) {
    this.block = block;
    this.alias = alias;
    block.sources.add(this);
  }

  void holds(Table stored) {
    table = stored;
    for (Column column : stored.columns()) {
      names.add(column.name());
      origins.add(new Origin(stored, column));
    }
  }

  void holds(Subquery query, List<String> columnNames) {
    arms = query.arms();
    open = query.open();
    names.addAll(columnNames.isEmpty() ? arms.get(0).names : columnNames);
    List<@Nullable Operand> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      origins.add(query.origin(i));
      columns.add(new Operand.Ref(this, i));
    }
    query.compareWith(columns);
  }

  List<Operand.Ref> columns() {
    return IntStream.range(0, names.size()).mapToObj(i -> new Operand.Ref(this, i)).toList();
  }

  /** Returns the columns that {@code *} stands for. */
  List<Operand.Ref> visibleColumns() {
    Table stored = table;
    return columns().stream()
        .filter(ref -> stored == null || !stored.columns().get(ref.index()).invisible())
        .toList();
  }
}
