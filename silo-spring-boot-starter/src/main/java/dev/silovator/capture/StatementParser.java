package dev.silovator.capture;

import dev.silovator.capture.Statement.Effect;
import dev.silovator.capture.Statement.Name;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds what a logged statement changes. The server has accepted it, so only its verb and its names
 * are read, and a statement that is not recognised may have changed anything.
 */
final class StatementParser {
  private static final Statement HARMLESS = Statement.of(Effect.NONE);
  private static final Statement ANY_DATA = Statement.of(Effect.DATA, Name.ANY);
  private static final Statement ANY_DEFINITION = Statement.of(Effect.DEFINITION, Name.ANY);

  private final Tokens tokens;
  private final String defaultDatabase;
  private final List<String> accessedDatabases;

  /**
   * Prepares to parse one statement.
   *
   * @param accessedDatabases those of every table that a write used, also through triggers, views
   *     and functions; empty if they are unknown
   */
  StatementParser(Tokens tokens, String defaultDatabase, List<String> accessedDatabases) {
    this.accessedDatabases = accessedDatabases;
    this.tokens = tokens;
    this.defaultDatabase = defaultDatabase;
  }

  Statement parse() {
    String verb = tokens.takeKeyword();
    return switch (verb) {
      case "BEGIN" -> Statement.of(Effect.BEGIN);
      case "COMMIT" -> Statement.of(Effect.COMMIT);
      // The log holds a rollback only if part of the work could not be undone, and not which part.
      case "ROLLBACK" -> tokens.accept("TO") ? ANY_DATA : Statement.of(Effect.ROLLBACK);
      case "XA" -> xa();
      case "SAVEPOINT", "RELEASE", "GRANT", "REVOKE", "ANALYZE", "OPTIMIZE", "FLUSH" -> HARMLESS;
      case "SET" -> tokens.accept("PASSWORD", "DEFAULT") ? HARMLESS : ANY_DATA;
      case "INSERT", "REPLACE", "UPDATE", "DELETE", "LOAD", "SELECT", "WITH", "DO", "CALL", "(" ->
          accessedDatabases.isEmpty()
              ? ANY_DATA
              : new Statement(
                  Effect.DATA,
                  accessedDatabases.stream().map(database -> new Name(database, null)).toList());
      case "TRUNCATE", "REPAIR" -> {
        tokens.accept("TABLE", "TABLES");
        yield new Statement(Effect.DATA, names());
      }
      case "CREATE", "ALTER", "DROP", "RENAME" -> definition(verb);
      default -> ANY_DEFINITION;
    };
  }

  /** Returns the members of a MERGE table, from the output of SHOW CREATE TABLE. */
  List<Name> parseUnion() {
    while (!tokens.atEnd()) {
      if (tokens.takeKeyword().equals("UNION") && tokens.accept("=") && tokens.accept("(")) {
        return tokens.accept(")") ? List.of() : names();
      }
    }
    return List.of();
  }

  private Statement xa() {
    return switch (tokens.keyword()) {
      case "START", "BEGIN" -> Statement.of(Effect.BEGIN_XA);
      case "END", "ROLLBACK" -> HARMLESS;
      default -> ANY_DATA;
    };
  }

  /** Passes over modifiers, such as a view's algorithm and definer, to the sort of object. */
  private Statement definition(String verb) {
    while (!tokens.atEnd()) {
      switch (tokens.takeKeyword()) {
        case "=", "@" -> tokens.take();
        case "TABLE", "TABLES", "VIEW" -> {
          skipCondition();
          return new Statement(Effect.DEFINITION, verb.equals("ALTER") ? altered() : names());
        }
        case "INDEX" -> {
          while (!tokens.atEnd() && !tokens.accept("ON")) {
            tokens.take();
          }
          return Statement.of(Effect.DEFINITION, name());
        }
        case "FUNCTION", "PROCEDURE", "LIBRARY" -> {
          skipCondition();
          return Statement.of(Effect.DEFINITION, new Name(name().database(), null));
        }
        // The server logs these with the database that they name as the default.
        case "DATABASE", "SCHEMA" -> {
          return Statement.of(Effect.DEFINITION, new Name(defaultDatabase, null));
        }
        // No query reads these, and the rows that a trigger or an event changes are logged.
        case "TEMPORARY",
            "TRIGGER",
            "EVENT",
            "USER",
            "ROLE",
            "TABLESPACE",
            "INSTANCE",
            "SERVER" -> {
          return HARMLESS;
        }
        case "OR",
            "REPLACE",
            "ALGORITHM",
            "DEFINER",
            "SQL",
            "SECURITY",
            "INVOKER",
            "UNIQUE",
            "FULLTEXT",
            "SPATIAL",
            "UNDO",
            "JSON",
            "RELATIONAL",
            "DUALITY" -> {}
        default -> {
          return ANY_DEFINITION;
        }
      }
    }
    return ANY_DEFINITION;
  }

  /** Returns the table, its new name, and the table with which it exchanges a partition. */
  private List<Name> altered() {
    List<Name> names = new ArrayList<>(List.of(name()));
    while (!tokens.atEnd()) {
      String keyword = tokens.takeKeyword();
      if (keyword.equals(".")) {
        tokens.take(); // After a dot, even a reserved word is a name.
      } else if (keyword.equals("RENAME") && !tokens.accept("COLUMN", "INDEX", "KEY")) {
        tokens.accept("TO", "AS", "=");
        names.add(name());
      } else if (keyword.equals("WITH") && tokens.accept("TABLE")) {
        names.add(name());
      }
    }
    return names;
  }

  private void skipCondition() {
    if (tokens.accept("IF")) {
      tokens.accept("NOT");
      tokens.accept("EXISTS");
    }
  }

  private List<Name> names() {
    List<Name> names = new ArrayList<>();
    do {
      names.add(name());
    } while (tokens.accept(",", "TO"));
    return names;
  }

  private Name name() {
    String first = tokens.take();
    if (first.isEmpty() || first.equals(".")) {
      return Name.ANY;
    }
    return tokens.accept(".") ? new Name(first, tokens.take()) : new Name(defaultDatabase, first);
  }
}
