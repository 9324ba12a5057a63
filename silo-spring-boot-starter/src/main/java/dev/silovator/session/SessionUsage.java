package dev.silovator.session;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What SQL text takes from its session.
 *
 * @param readVariables the lower-case user variables that it reads and does not assign
 * @param assignedVariables those that it assigns
 * @param readsUser whether it calls {@code user()} or the like
 * @param hiddenDefinitions the views and routines that it uses and the account may not see
 */
record SessionUsage(
    Set<String> readVariables,
    Set<String> assignedVariables,
    boolean readsUser,
    Set<String> hiddenDefinitions) {

  static final SessionUsage NONE = new SessionUsage(Set.of(), Set.of(), false, Set.of());

  /** Quoted text, comments and system variables are matched only so that they are skipped. */
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          '(?:[^'\\\\]++|\\\\.)*+' | "(?:[^"\\\\]++|\\\\.)*+" | `[^`]*+` | /\\*(?!!).*?\\*/
          | --\\s[^\\n]*+ | \\#[^\\n]*+ | @@[\\w.]*+
          | \\b(?<statement>set|into)\\b | (?<end>;|\\b(?:select|from|return)\\b)
          | (?<user>\\bcurrent_user\\b|\\b(?:session_|system_)?user\\s*+\\(\\s*+\\))
          | @(?:(?<name>[\\w.$]++)|(?<quote>[`'"])(?<quoted>.*?)\\k<quote>)\\s*+(?<operator>:?=)?\
          """,
          Pattern.COMMENTS
              | Pattern.CASE_INSENSITIVE
              | Pattern.DOTALL
              | Pattern.UNICODE_CHARACTER_CLASS);

  static SessionUsage parse(String sql) {
    Set<String> read = new HashSet<>();
    Set<String> assigned = new HashSet<>();
    boolean readsUser = false;
    String clause = "";
    for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
      String name = token.group("name") != null ? token.group("name") : token.group("quoted");
      if (token.group("statement") != null) {
        clause = token.group("statement").toLowerCase(Locale.ROOT);
      } else if (token.group("end") != null) {
        clause = "";
      } else if (token.group("user") != null) {
        readsUser = true;
      } else if (name != null) {
        String operator = token.group("operator");
        boolean assigns =
            ":=".equals(operator)
                || clause.equals("into")
                || (clause.equals("set") && operator != null);
        (assigns ? assigned : read).add(name.toLowerCase(Locale.ROOT));
      }
    }
    read.removeAll(assigned);
    return new SessionUsage(read, assigned, readsUser, Set.of());
  }

  SessionUsage merge(SessionUsage other) {
    Set<String> assigned = unite(assignedVariables, other.assignedVariables);
    Set<String> read = unite(readVariables, other.readVariables);
    read.removeAll(assigned);
    return new SessionUsage(
        read,
        assigned,
        readsUser || other.readsUser,
        unite(hiddenDefinitions, other.hiddenDefinitions));
  }

  private static Set<String> unite(Set<String> first, Set<String> second) {
    Set<String> union = new HashSet<>(first);
    union.addAll(second);
    return union;
  }
}
