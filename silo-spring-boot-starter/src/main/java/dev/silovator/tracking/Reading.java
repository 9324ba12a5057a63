package dev.silovator.tracking;

import dev.silovator.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** All that has been learnt from one statement and the views that it uses. */
final class Reading {
  private static final int MAX_BLOCKS = 256;

  final Schema schema;
  final List<Block> blocks = new ArrayList<>();

  /** The statement's slots, then those of its views. */
  final List<Slot> slots;

  /** The names of tables and views that were looked up, and of functions that were called. */
  final Set<String> relations = new TreeSet<>();

  final Set<String> calls = new TreeSet<>();
  final Set<String> untracked = new TreeSet<>();

  /** Words that may be columns, of any occurrence. */
  final Set<String> strayWords = new HashSet<>();

  /** The tables that have a PARTITION clause. An update can move a row between partitions. */
  final Set<String> partitionSelections = new HashSet<>();

  /** Whether a name is neither a known column nor a keyword, so that it may be any column. */
  boolean hasUnresolvedName;

  /** Whether the result can depend on the order in which MySQL happens to meet rows. */
  boolean orderMatters;

  /** Whether it assigns variables, through which any row can affect any other. */
  boolean assigns;

  Reading(Schema schema, List<Slot> slots) {
    this.schema = schema;
    this.slots = new ArrayList<>(slots);
  }

  Block newBlock() {
    if (blocks.size() == MAX_BLOCKS) {
      throw new Unreadable("it has over " + MAX_BLOCKS + " subqueries");
    }
    Block block = new Block();
    blocks.add(block);
    return block;
  }
}
