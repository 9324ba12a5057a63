package dev.silovator.tracking;

import dev.silovator.schema.Identifiers;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A piece of SQL text.
 *
 * @param text a name without its quotes, a symbol, or a literal in a form that is safe to parse
 * @param value what a literal stands for, or a {@link Slot.Bound} for a parameter
 */
record Token(Type type, String text, @Nullable Object value) {
  enum Type {
    WORD,
    QUOTED,
    /** In double quotes: text or a name, depending on the session's {@code ANSI_QUOTES}. */
    DOUBTFUL,
    VALUE,
    VARIABLE,
    SYMBOL
  }

  private static final Token NOTHING = new Token(Type.SYMBOL, "", null);

  /** Returns the token at an index, or one that matches nothing if there is none. */
  static Token at(List<Token> tokens, int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : NOTHING;
  }

  boolean is(String wordOrSymbol) {
    return (type == Type.WORD || type == Type.SYMBOL)
        && text.equalsIgnoreCase(wordOrSymbol)
        && Identifiers.isAscii(text);
  }

  boolean isName() {
    return type == Type.WORD || type == Type.QUOTED || type == Type.DOUBTFUL;
  }

  /** Returns the text for comparison with keywords, which no non-ASCII word may be folded into. */
  String lower() {
    return Identifiers.isAscii(text) ? text.toLowerCase(Locale.ROOT) : text;
  }
}
