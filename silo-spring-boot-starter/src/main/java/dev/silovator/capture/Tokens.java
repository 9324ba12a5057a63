package dev.silovator.capture;

import dev.silovator.schema.Identifiers;
import java.util.Locale;

/** A cursor over a statement's words, without comments but with the content of version comments. */
final class Tokens {
  private final String sql;
  private final boolean ansiQuotes;
  private final boolean backslashEscapes;
  private int at;
  private boolean inVersionComment;
  private String text = "";
  private boolean quoted;

  Tokens(String sql, boolean ansiQuotes, boolean backslashEscapes) {
    this.sql = sql;
    this.ansiQuotes = ansiQuotes;
    this.backslashEscapes = backslashEscapes;
    advance();
  }

  boolean atEnd() {
    return text.isEmpty() && !quoted;
  }

  /** Returns the current keyword or sign in upper case, or empty text if it cannot be one. */
  String keyword() {
    return quoted || !Identifiers.isAscii(text) ? "" : text.toUpperCase(Locale.ROOT);
  }

  /** Moves past the current token if it is one of these keywords or signs. */
  boolean accept(String... keywords) {
    for (String keyword : keywords) {
      if (!quoted && text.equalsIgnoreCase(keyword) && Identifiers.isAscii(text)) {
        advance();
        return true;
      }
    }
    return false;
  }

  /** Returns the current token as {@link #keyword} does, and moves past it. */
  String takeKeyword() {
    String keyword = keyword();
    advance();
    return keyword;
  }

  /** Returns the current token without its quotes, and moves past it. */
  String take() {
    String taken = text;
    advance();
    return taken;
  }

  private void advance() {
    skipBlanks();
    int start = at;
    quoted = at < sql.length() && "`'\"".indexOf(sql.charAt(at)) >= 0;
    if (quoted) {
      text = unquote(sql.charAt(at++));
      return;
    }
    while (at < sql.length() && isWordPart(sql.charAt(at))) {
      at++;
    }
    if (at == start && at < sql.length()) {
      at++;
    }
    text = sql.substring(start, at);
  }

  private String unquote(char quote) {
    boolean escapes = backslashEscapes && (quote == '\'' || (quote == '"' && !ansiQuotes));
    StringBuilder content = new StringBuilder();
    while (at < sql.length()) {
      char c = sql.charAt(at++);
      boolean more = at < sql.length();
      if (more && (c == quote ? sql.charAt(at) == quote : escapes && c == '\\')) {
        c = sql.charAt(at++);
      } else if (c == quote) {
        break;
      }
      content.append(c);
    }
    return content.toString();
  }

  private void skipBlanks() {
    while (at < sql.length()) {
      if (sql.charAt(at) <= ' ') {
        at++;
      } else if (sql.startsWith("/*!", at)) {
        // The server has already blanked the "!" of any version comment that it did not run.
        inVersionComment = true;
        at += 3;
        while (at < sql.length() && Character.isDigit(sql.charAt(at))) {
          at++;
        }
      } else if (inVersionComment && sql.startsWith("*/", at)) {
        inVersionComment = false;
        at += 2;
      } else if (sql.startsWith("/*", at)) {
        skipPast("*/", at + 2);
      } else if (sql.charAt(at) == '#' || startsDashComment()) {
        skipPast("\n", at);
      } else {
        return;
      }
    }
  }

  private boolean startsDashComment() {
    return sql.startsWith("--", at) && (at + 2 == sql.length() || sql.charAt(at + 2) <= ' ');
  }

  private void skipPast(String end, int from) {
    int found = sql.indexOf(end, from);
    at = found < 0 ? sql.length() : found + end.length();
  }

  private static boolean isWordPart(char c) {
    return c >= 128 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }
}
