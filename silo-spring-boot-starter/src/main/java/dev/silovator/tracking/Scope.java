package dev.silovator.tracking;

import dev.silovator.tracking.Operand.Ref;
import java.util.List;
import java.util.stream.Stream;
import net.sf.jsqlparser.statement.select.WithItem;

/**
 * What names mean at one place in a statement.
 *
 * @param syntax the text being read, which is a view's inside a view
 * @param commonTables the WITH items in reach, innermost last
 * @param frames the FROM clauses in reach, innermost first
 */
record Scope(Syntax syntax, List<CommonTable> commonTables, List<Frame> frames) {

  /**
   * The part of one block that is in reach.
   *
   * @param unqualified the columns that a bare name or {@code *} can mean, after USING merged some
   * @param aliases whether names from the select list are in reach too
   * @param vague whether a name may stand for a column of another arm
   */
  record Frame(
      Block block, List<Source> sources, List<Ref> unqualified, boolean aliases, boolean vague) {
    static Frame empty(Block block) {
      return new Frame(block, List.of(), List.of(), false, false);
    }

    Frame plus(Frame other) {
      return with(other, Stream.concat(unqualified.stream(), other.unqualified.stream()).toList());
    }

    Frame with(Frame other, List<Ref> columns) {
      return new Frame(
          block,
          Stream.concat(sources.stream(), other.sources.stream()).toList(),
          columns,
          false,
          false);
    }

    Frame withAliases(boolean ofAnyArm) {
      return new Frame(block, sources, unqualified, true, ofAnyArm);
    }

    boolean open() {
      return sources.stream().anyMatch(source -> source.open);
    }
  }

  /** A WITH item. Each reference to it is read afresh, as an occurrence of its own. */
  static final class CommonTable {
    final String name;
    final WithItem<?> item;
    Scope scope;
    boolean used;
    boolean beingRead;
    boolean recursive;

    CommonTable(String name, WithItem<?> item, Scope scope) {
      this.name = name;
      this.item = item;
      this.scope = scope;
    }
  }

  Scope inside(Frame frame) {
    return new Scope(
        syntax, commonTables, Stream.concat(Stream.of(frame), frames.stream()).toList());
  }

  Scope with(CommonTable table) {
    return new Scope(
        syntax, Stream.concat(commonTables.stream(), Stream.of(table)).toList(), frames);
  }

  Block block() {
    return frames.get(0).block();
  }
}
