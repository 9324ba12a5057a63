package dev.silovator.tracking;

import dev.silovator.schema.Identifiers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits text by MySQL's rules for quotes and comments, which are not JSqlParser's. Never fails.
 */
final class Lexer {
  private static final String LETTER = "[\\w$\\x{80}-\\x{10FFFF}]";
  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?+(?!" + LETTER + ")");
  private static final Pattern WORD = Pattern.compile(LETTER + "++");
  private static final Pattern VARIABLE = Pattern.compile("@@?+[\\w$.]*+");
  private static final Pattern SYMBOL =
      Pattern.compile("<=>|->>|->|<=|>=|<>|!=|<<|>>|:=|\\|\\||&&|.", Pattern.DOTALL);
  private static final Pattern HEX = Pattern.compile("(?:\\p{XDigit}{2})*+");
  private static final Pattern HARMLESS = Pattern.compile("[\\w $.:-]{0,64}");
  private static final Set<String> UNICODE = Set.of("n", "_utf8mb4", "_utf8mb3", "_utf8");
  private static final Pattern INTRODUCER =
      Pattern.compile(
          "_(utf(8(mb[34])?|16(le)?|32)|ucs2|ascii|binary|latin[1257]|cp(85[02]|866|932|125[0167])|armscii8|big5|dec8|eucjpms|euckr|gb(k|2312|18030)|geostd8|greek|hebrew|hp8|keybcs2|koi8[ru]|mac(ce|roman)|[su]jis|swe7|tis620)");
  private static final int MAX_DIGITS = 65;

  private final String sql;
  private final Matcher matcher;
  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private int parameters;
  private int quoteStart;

  private Lexer(String sql) {
    this.sql = sql;
    this.matcher = WORD.matcher(sql);
  }

  static List<Token> tokens(String sql) {
    Lexer lexer = new Lexer(sql);
    while (lexer.at < sql.length()) {
      lexer.next();
    }
    return lexer.tokens;
  }

  private void next() {
    char c = sql.charAt(at);
    if (c <= ' ') {
      at++;
    } else if (c == '#' || startsDashComment()) {
      skipPast("\n");
    } else if (sql.startsWith("/*!", at)) {
      // MySQL runs what such a comment holds. The symbol is one that no statement can have.
      add(Token.Type.SYMBOL, "/*!");
      at += 3;
    } else if (sql.startsWith("/*", at)) {
      at += 2;
      skipPast("*/");
    } else if (c == '?') {
      at++;
      tokens.add(new Token(Token.Type.VALUE, "?", new Slot.Bound(parameters++)));
    } else if (c == '\'') {
      string(quoted(c));
    } else if (c == '`' || c == '"') {
      add(c == '`' ? Token.Type.QUOTED : Token.Type.DOUBTFUL, quoted(c));
    } else if (!(c == '.' ? back(1).isName() && !followsSpace() : back(1).is("."))
        && take(NUMBER)) {
      String digits = matcher.group();
      boolean exact = matcher.group(1) == null && digits.length() <= MAX_DIGITS;
      tokens.add(
          new Token(Token.Type.VALUE, digits, exact ? new BigDecimal(digits) : Slot.UNKNOWN));
    } else if (take(WORD)) {
      word(matcher.group());
    } else if (take(VARIABLE)) {
      add(Token.Type.VARIABLE, matcher.group());
    } else if (take(SYMBOL)) {
      add(Token.Type.SYMBOL, matcher.group());
    }
  }

  private void word(String word) {
    if (back(1).is(".")) {
      add(Token.Type.QUOTED, word);
    } else if (word.matches("0x\\p{XDigit}+|0b[01]+")) {
      tokens.add(
          new Token(
              Token.Type.VALUE,
              "0",
              word.charAt(1) == 'x' ? hex(word.substring(2)) : Slot.UNKNOWN));
    } else if (Identifiers.isAscii(word)
        && (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false"))) {
      tokens.add(new Token(Token.Type.VALUE, word, Boolean.valueOf(word)));
    } else {
      tokens.add(
          new Token(
              word.equalsIgnoreCase("null") ? Token.Type.VALUE : Token.Type.WORD, word, null));
    }
  }

  /** Adds a string, together with a word before it that says how to read it. */
  private void string(String text) {
    String prefix = back(1).type() == Token.Type.WORD ? back(1).lower() : "";
    boolean touches = sql.charAt(Math.max(0, quoteStart - 1)) > ' ';
    // What a backslash means depends on the session's NO_BACKSLASH_ESCAPES.
    Object value = text.contains("\\") ? Slot.UNKNOWN : text;
    if (prefix.equals("date")
        || prefix.equals("time")
        || prefix.equals("timestamp")
        || INTRODUCER.matcher(prefix).matches()
        || (touches && prefix.matches("[nxb]"))) {
      tokens.remove(tokens.size() - 1);
      if (prefix.equals("x")) {
        value = hex(text);
      } else if (prefix.equals("date")) {
        value = Objects.requireNonNullElse(Spellings.date(text), Slot.UNKNOWN);
      } else if (!UNICODE.contains(prefix)) {
        value = Slot.UNKNOWN;
      }
    }
    tokens.add(
        new Token(
            Token.Type.VALUE, HARMLESS.matcher(text).matches() ? "'" + text + "'" : "'_'", value));
  }

  private String quoted(char quote) {
    quoteStart = at++;
    StringBuilder text = new StringBuilder();
    while (at < sql.length()) {
      char c = sql.charAt(at++);
      boolean more = at < sql.length();
      if (c == quote && !(more && sql.charAt(at) == quote)) {
        return text.toString();
      }
      text.append(c);
      if (more && (c == quote || (c == '\\' && quote != '`'))) {
        at++;
      }
    }
    add(Token.Type.SYMBOL, String.valueOf(quote));
    return text.toString();
  }

  private static Object hex(String digits) {
    return HEX.matcher(digits).matches() ? HexFormat.of().parseHex(digits) : Slot.UNKNOWN;
  }

  private boolean startsDashComment() {
    return sql.startsWith("--", at) && (at + 2 == sql.length() || sql.charAt(at + 2) <= ' ');
  }

  private boolean followsSpace() {
    return sql.charAt(at - 1) <= ' ';
  }

  private void skipPast(String end) {
    int found = sql.indexOf(end, at);
    at = found < 0 ? sql.length() : found + end.length();
  }

  private boolean take(Pattern pattern) {
    boolean found = matcher.usePattern(pattern).region(at, sql.length()).lookingAt();
    if (found) {
      at = matcher.end();
    }
    return found;
  }

  private Token back(int steps) {
    return Token.at(tokens, tokens.size() - steps);
  }

  private void add(Token.Type type, String text) {
    tokens.add(new Token(type, text, null));
  }
}
