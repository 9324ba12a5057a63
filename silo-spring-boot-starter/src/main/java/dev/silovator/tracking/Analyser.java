package dev.silovator.tracking;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.silovator.schema.Schema;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Works out what statements depend on, once for each distinct text. It is safe for many threads,
 * and holds for one schema: make another after DDL.
 */
public final class Analyser {
  private static final int MAX_LENGTH = 4_000_000;

  /** The characters of SQL that each cache may hold, with a floor for what a short text costs. */
  private static final int CACHE_WEIGHT = 8_000_000;

  private static final int MIN_WEIGHT = 1_000;

  private record Key(
      String silo, List<String> declaredTables, String sql, List<Boolean> literals) {}

  /** A statement's analysis, with the values of the statement and its views. */
  record Prepared(Analysis analysis, List<Slot> slots, TimeUse time) {}

  private final Schema schema;
  private final Cache<Key, Prepared> statements = newCache();
  private final Cache<Key, Analysis> templates = newCache();
  final DigestCache digests = new DigestCache();

  public Analyser(Schema schema) {
    this.schema = schema;
  }

  /** Returns the schema against which statements are analysed. */
  public Schema getSchema() {
    return schema;
  }

  /**
   * Starts the record of one build.
   *
   * @param declaredTables what stored functions and unparsed SQL read; if empty, every table
   */
  public Dependencies begin(String silo, List<String> declaredTables) {
    return new Dependencies(this, silo, List.copyOf(declaredTables));
  }

  Prepared prepare(String silo, List<String> declaredTables, String sql) {
    return statements.get(new Key(silo, declaredTables, sql, List.of()), this::analyse);
  }

  private Prepared analyse(Key key) {
    if (key.sql().length() > MAX_LENGTH) {
      Plan plan =
          new Planner(schema, key.silo(), List.of())
              .blind(Set.of(), "a statement has over " + MAX_LENGTH + " characters")
              .plan();
      return new Prepared(Analysis.fixed(plan), List.of(), TimeUse.INSTANT);
    }
    Supplier<Planner> planners = () -> new Planner(schema, key.silo(), key.declaredTables());
    List<Token> tokens = Lexer.tokens(key.sql());
    Mentions mentions = new Mentions(schema, tokens);
    if (mentions.hasMisplacedQuote()) {
      mentions.scanIgnoringQuotes(key.sql());
    }
    if (mentions.readsNoData()) {
      return new Prepared(Analysis.fixed(Plan.NOTHING), List.of(), mentions.time);
    }
    try {
      Template template = new Template(tokens);
      List<Boolean> literals = template.slots().stream().map(Slot::literal).toList();
      Analysis analysis =
          templates.get(
              new Key(key.silo(), key.declaredTables(), template.text(), literals),
              same -> Analysis.of(schema, template, mentions, planners));
      return new Prepared(
          analysis,
          Stream.concat(template.slots().stream(), analysis.viewSlots.stream()).toList(),
          mentions.time);
    } catch (Unreadable e) {
      return new Prepared(
          Analysis.unreadable(planners.get(), mentions, e), List.of(), mentions.time);
    }
  }

  private static <V> Cache<Key, V> newCache() {
    return Caffeine.newBuilder()
        .maximumWeight(CACHE_WEIGHT)
        .<Key, V>weigher((key, value) -> MIN_WEIGHT + key.sql().length())
        .build();
  }
}
