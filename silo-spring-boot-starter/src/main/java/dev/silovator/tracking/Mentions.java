package dev.silovator.tracking;

import dev.silovator.schema.Identifiers;
import dev.silovator.schema.Schema;
import dev.silovator.schema.TableStorage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * What a statement's words name, directly or through the views and routines that they name. It
 * needs no parse, so it holds for any SQL.
 */
final class Mentions {
  private static final Set<String> INSTANT_WORDS =
      Set.of(
          "current_timestamp",
          "current_time",
          "localtime",
          "localtimestamp",
          "utc_time",
          "utc_timestamp");
  private static final Set<String> INSTANT_CALLS = Set.of("now", "sysdate", "curtime");
  private static final Set<String> NO_QUERY =
      Set.of(
          "set",
          "show",
          "use",
          "do",
          "begin",
          "start",
          "commit",
          "rollback",
          "savepoint",
          "release");

  /** The words after SHOW with which it describes the schema. */
  private static final Set<String> SCHEMA_OBJECTS =
      Set.of(
          "tables", "columns", "fields", "index", "indexes", "keys", "create", "full", "extended");

  private static final Pattern QUOTE_OR_COMMENT = Pattern.compile("['\"`#]|--|/\\*");

  /** The tables and views. */
  final Set<String> relations = new TreeSet<>();

  /** The stored functions and procedures. */
  final Set<String> routines = new TreeSet<>();

  /** A sentence for each table or routine whose changes produce no events. */
  final Set<String> untracked = new TreeSet<>();

  TimeUse time = TimeUse.NONE;

  private final Schema schema;
  private final List<Token> statement;

  Mentions(Schema schema, List<Token> statement) {
    this.schema = schema;
    this.statement = statement;
    scanNames(statement);
    scanQualifiers(statement, !hasMisplacedQuote());
  }

  /** Returns whether a literal seems to end in the wrong place, as under NO_BACKSLASH_ESCAPES. */
  boolean hasMisplacedQuote() {
    return statement.stream().anyMatch(token -> token.is("\\") || token.is("'") || token.is("\""));
  }

  /** Returns whether the statement only steers the session. */
  boolean readsNoData() {
    return statement.isEmpty()
        || (NO_QUERY.contains(statement.get(0).lower())
            && routines.isEmpty()
            && !(statement.get(0).is("show")
                && SCHEMA_OBJECTS.contains(Token.at(statement, 1).lower()))
            && statement.stream().noneMatch(token -> token.is("select") || token.is("table")));
  }

  static boolean isClock(String function) {
    return clock(function, true, true) != TimeUse.NONE;
  }

  /**
   * Scans {@code sql} again as if it had no literals or comments. Call it when their boundaries are
   * uncertain, since a word that seems to be inside one may be outside.
   */
  void scanIgnoringQuotes(String sql) {
    scanNames(Lexer.tokens(QUOTE_OR_COMMENT.matcher(sql).replaceAll(" ")));
  }

  static String describeFederated(String table) {
    return table + " is a FEDERATED table, whose rows are on another server";
  }

  private void scanNames(List<Token> tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (!token.isName()) {
        continue;
      }
      boolean called = Token.at(tokens, i + 1).is("(") || Token.at(tokens, i - 1).is("call");
      if (called || token.type() == Token.Type.WORD) {
        time = time.and(clock(token.lower(), called, Token.at(tokens, i + 2).is(")")));
      }
      String routine = called ? schema.routines().get(token.text()) : null;
      if (routine != null && routines.add(token.lower())) {
        // information_schema removes the escapes from a routine's literals.
        scanDefinition(routine, !routine.contains("'") && !routine.contains("\""));
      }
      String view = schema.views().get(token.text());
      if (view != null && relations.add(token.text())) {
        scanDefinition(view, true);
      } else if (schema.tables().containsKey(token.text())) {
        relations.add(token.text());
        if (schema.hasStorage(token.text(), TableStorage::isFederated)) {
          untracked.add(describeFederated(token.text()));
        }
      }
    }
  }

  private void scanDefinition(String definition, boolean exactQuotes) {
    if (definition.isEmpty()) {
      // The account may not see it, so it may read any clock.
      time = TimeUse.INSTANT;
    }
    List<Token> tokens = Lexer.tokens(definition);
    scanNames(tokens);
    scanQualifiers(tokens, exactQuotes);
    if (!exactQuotes) {
      scanIgnoringQuotes(definition);
    }
  }

  /** Finds other databases: the qualifiers that the text does not declare as a table or alias. */
  private void scanQualifiers(List<Token> tokens, boolean exactQuotes) {
    Set<String> declared = new HashSet<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).isName() && !Token.at(tokens, i + 1).is(".")) {
        declared.add(Identifiers.foldCase(tokens.get(i).text()));
      }
    }
    for (int i = 0; i + 2 < tokens.size(); i++) {
      Token previous = Token.at(tokens, i - 1);
      Token qualifier = tokens.get(i);
      if (!qualifier.isName()
          || !tokens.get(i + 1).is(".")
          || previous.is(".")
          || schema.sameName(qualifier.text(), schema.database())) {
        continue;
      }
      // FROM can also precede a column, as in EXTRACT.
      boolean isDatabase =
          previous.is("join")
              || previous.is("call")
              || ((exactQuotes || previous.is("from"))
                  && !declared.contains(Identifiers.foldCase(qualifier.text())));
      if (isDatabase) {
        untracked.add(
            "%s.%s%s is in another database"
                .formatted(
                    qualifier.text(),
                    tokens.get(i + 2).text(),
                    Token.at(tokens, i + 3).is("(") ? "()" : ""));
      }
    }
  }

  private static TimeUse clock(String word, boolean called, boolean noArguments) {
    if (word.equals("current_date") || (called && word.equals("curdate"))) {
      return TimeUse.SESSION_DATE;
    }
    if (word.equals("utc_date")) {
      return TimeUse.UTC_DATE;
    }
    return INSTANT_WORDS.contains(word)
            || (called && INSTANT_CALLS.contains(word))
            || (called && noArguments && word.equals("unix_timestamp"))
        ? TimeUse.INSTANT
        : TimeUse.NONE;
  }
}
