package dev.silovator.tracking;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text that replaces syntax which JSqlParser refuses or ranks otherwise than MySQL. It reads the
 * same columns and binds no more, though it may mean something else.
 *
 * @param tokens how many tokens it replaces
 */
record StandIn(String text, int tokens) {
  private static final Pattern PARTITION_SELECTION = Pattern.compile("/\\*partition (\\w+)\\*/");

  /** Returns the tables whose PARTITION clauses have been replaced in a template's {@code text}. */
  static List<String> findPartitionSelections(String text) {
    return PARTITION_SELECTION
        .matcher(text)
        .results()
        .map(match -> Names.read(match.group(1)))
        .toList();
  }

  static @Nullable StandIn at(List<Token> tokens, int index) {
    Token previous = Token.at(tokens, index - 1);
    Token token = Token.at(tokens, index);
    Token next = Token.at(tokens, index + 1);
    if (token.type() != Token.Type.WORD && token.type() != Token.Type.SYMBOL) {
      return null;
    }
    return switch (token.lower()) {
      // Under PIPES_AS_CONCAT the first is no OR, so neither side may count as a branch.
      case "||", "xor" -> new StandIn("or null or", 1);
      case "distinctrow" -> new StandIn("distinct", 1);
      case "high_priority", "sql_small_result", "sql_big_result", "sql_buffer_result" ->
          new StandIn("", 1);
      // JDBC's escapes for a function and for a date or time.
      case "{" -> Set.of("fn", "d", "t", "ts").contains(next.lower()) ? new StandIn("(", 2) : null;
      case "}" -> new StandIn(")", 1);
      case "&&" -> new StandIn("and", 1);
      case "<=>" -> new StandIn("<>", 1);
      case "member" -> next.is("of") ? new StandIn("<>", 2) : null;
      case "sounds" -> next.is("like") ? new StandIn("<>", 2) : null;
      case "mod" -> next.is("(") ? null : new StandIn("%", 1);
      case "binary" ->
          !previous.is("as") && (next.isName() || next.type() == Token.Type.VALUE)
              ? new StandIn("~", 1)
              : null;
      case "charset" ->
          (previous.is("char") || previous.is(")"))
                  && next.type() == Token.Type.WORD
                  && Token.at(tokens, index + 2).is(")")
              ? new StandIn("", 2)
              : null;
      case "lock" -> next.is("in") ? new StandIn("", 4) : null;
      // JSqlParser parses the clause as an alias with a list of columns.
      case "partition" ->
          previous.isName() && next.is("(")
              ? replaceThroughList(
                  tokens, index, 1, "/*partition " + Names.write(previous, false) + "*/")
              : null;
      case "use", "force", "ignore" -> dropIndexHint(tokens, index);
      default -> null;
    };
  }

  /** Drops an index hint unless it has the only form that JSqlParser accepts: one, with no FOR. */
  private static @Nullable StandIn dropIndexHint(List<Token> tokens, int index) {
    if (!Token.at(tokens, index + 1).is("index") && !Token.at(tokens, index + 1).is("key")) {
      return null;
    }
    int listOffset =
        !Token.at(tokens, index + 2).is("for") ? 2 : Token.at(tokens, index + 3).is("join") ? 4 : 5;
    boolean parsable =
        listOffset == 2
            && Token.at(tokens, index - 1).isName()
            && Token.at(tokens, index + 3).isName();
    return parsable ? null : replaceThroughList(tokens, index, listOffset, "");
  }

  /** Replaces the tokens from {@code index} to the end of the list at {@code listOffset}. */
  private static @Nullable StandIn replaceThroughList(
      List<Token> tokens, int index, int listOffset, String text) {
    int end = index + listOffset + 1;
    while (Token.at(tokens, end).isName() || Token.at(tokens, end).is(",")) {
      end++;
    }
    return Token.at(tokens, index + listOffset).is("(") && Token.at(tokens, end).is(")")
        ? new StandIn(text, end - index + 1)
        : null;
  }
}
