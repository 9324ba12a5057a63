package dev.silovator.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mysql.cj.CharsetMapping;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a statement in the log does. Its text is not kept, since it can hold any value.
 *
 * @param names what it changes, if it changes data or a definition
 */
record Statement(Effect effect, List<Name> names) {
  private static final int MAX_BYTES = 1024 * 1024;
  private static final long ANSI_QUOTES = 1 << 2;
  private static final long NO_BACKSLASH_ESCAPES = 1 << 20;

  enum Effect {
    BEGIN,
    BEGIN_XA,
    COMMIT,
    ROLLBACK,
    NONE,
    DATA,
    DEFINITION
  }

  /** A table or view. A null part stands for any. */
  record Name(@Nullable String database, @Nullable String table) {
    static final Name ANY = new Name(null, null);
  }

  static Statement of(Effect effect, Name... names) {
    return new Statement(effect, List.of(names));
  }

  /** Reads a query event. */
  static Statement read(Body event) throws IOException {
    event.discard(8);
    long databaseLength = event.number(1);
    event.discard(2);
    Session session = Session.read(new Body(event.bytes(event.number(2))));
    String database = new String(event.bytes(databaseLength), UTF_8);
    event.discard(1);
    String sql = new String(event.bytes(Math.min(event.remaining(), MAX_BYTES)), UTF_8);

    Tokens tokens =
        new Tokens(
            sql, (session.mode & ANSI_QUOTES) != 0, (session.mode & NO_BACKSLASH_ESCAPES) == 0);
    Statement statement = new StatementParser(tokens, database, session.accessedDatabases).parse();
    boolean legible =
        event.remaining() == 0 && (session.utf8 || sql.chars().allMatch(c -> c < 128));
    return legible || statement.names.isEmpty() ? statement : of(statement.effect, Name.ANY);
  }

  /** The event's status variables: how its text is read, and which databases it accessed. */
  private record Session(long mode, boolean utf8, List<String> accessedDatabases) {
    private static final int MAX_DATABASE_COUNT = 16;

    // The server writes these variables first, and the accessed databases last of them.
    static Session read(Body variables) throws IOException {
      long mode = 0;
      boolean utf8 = false;
      while (true) {
        switch (variables.read()) {
          case 0, 3, 10 -> variables.discard(4); // Flags, auto-increment, bytes written.
          case 1 -> mode = variables.number(8);
          case 5, 6 -> variables.discard(variables.number(1)); // Time zone, catalog.
          case 4 -> {
            String charset =
                CharsetMapping.getStaticMysqlCharsetNameForCollationIndex(
                    (int) variables.number(2));
            utf8 = charset != null && charset.startsWith("utf8");
            variables.discard(4);
          }
          case 7, 8 -> variables.discard(2); // Locale, the database's collation.
          case 9 -> variables.discard(8); // The tables of a multi-table update.
          case 11 -> { // The invoker's user and host.
            variables.discard(variables.number(1));
            variables.discard(variables.number(1));
          }
          case 12 -> {
            return new Session(mode, utf8, readDatabases(variables));
          }
          default -> {
            return new Session(mode, utf8, List.of());
          }
        }
      }
    }

    // The count exceeds the maximum if the list is incomplete, as it is when a table is the parent
    // in a foreign key.
    private static List<String> readDatabases(Body variables) throws IOException {
      int count = (int) variables.number(1);
      if (count > MAX_DATABASE_COUNT) {
        return List.of();
      }
      String names = new String(variables.bytes(variables.remaining()), UTF_8);
      List<String> databases = Stream.of(names.split("\0", -1)).limit(count).toList();
      return databases.contains("") ? List.of() : databases;
    }
  }
}
