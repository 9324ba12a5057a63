package dev.silovator.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silovator.schema.Identifiers;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Carries MySQL's names through JSqlParser, which splits some and takes others for keywords. */
final class Names {
  private static final Pattern PLAIN = Pattern.compile("(?!__)[A-Za-z_]\\w*");
  private static final String ESCAPED = "__e";
  private static final String DOUBTFUL = "__d";

  private Names() {}

  static String write(Token name, boolean quote) {
    boolean doubtful = name.type() == Token.Type.DOUBTFUL;
    if (!doubtful && PLAIN.matcher(name.text()).matches()) {
      return quote ? "`" + name.text() + "`" : name.text();
    }
    return (doubtful ? DOUBTFUL : ESCAPED) + HexFormat.of().formatHex(name.text().getBytes(UTF_8));
  }

  static String read(String written) {
    if (written.startsWith(ESCAPED) || doubtful(written)) {
      return new String(HexFormat.of().parseHex(written.substring(ESCAPED.length())), UTF_8);
    }
    boolean quoted = written.startsWith("`") || written.startsWith("'");
    return quoted ? written.substring(1, written.length() - 1) : written;
  }

  static String readLower(String written) {
    return Identifiers.foldCase(read(written));
  }

  /** Returns whether the name may really be a string. */
  static boolean doubtful(String written) {
    return written.startsWith(DOUBTFUL);
  }
}
