package dev.silovator.tracking;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement with its compared values lifted out. Each becomes a numbered placeholder and each
 * {@code IN} list a single one, so that statements that differ only in those are parsed once.
 */
final class Template {
  private static final int MAX_TOKENS = 20_000;
  private static final int MAX_NESTING = 64;
  private static final Set<String> SYMBOLS =
      Set.of("( ) , . = < > <= >= <> != + - * / % & | ^ ~ ! << >> -> ->> :=".split(" ", -1));

  private final List<Token> tokens;
  private final StringBuilder text = new StringBuilder();
  private final List<Slot> slots = new ArrayList<>();
  private int at;

  /** Throws {@link Unreadable} for a statement that is too large or holds something foreign. */
  Template(List<Token> statement) {
    int end = statement.size();
    tokens =
        new ArrayList<>(statement.subList(0, Token.at(statement, end - 1).is(";") ? end - 1 : end));
    int nesting = 0;
    for (int written = 0; at < tokens.size(); written++) {
      if (!(peek(-1).is("in") && liftList()) && !(peek(-1).is("=") && liftRow())) {
        nesting += peek(0).is("(") ? 1 : peek(0).is(")") ? -1 : 0;
        writeToken();
      }
      if (written > MAX_TOKENS || nesting > MAX_NESTING) {
        throw new Unreadable(
            "it has over %d tokens or %d levels of brackets".formatted(MAX_TOKENS, MAX_NESTING));
      }
    }
  }

  /** Returns the text for JSqlParser, in which {@code ?1} stands for the first slot. */
  String text() {
    return text.toString();
  }

  List<Slot> slots() {
    return slots;
  }

  private void writeToken() {
    Token token = peek(0);
    StandIn standIn = StandIn.at(tokens, at);
    if ((token.is("in") || token.is("exists")) && dropTruthTest() && !peek(-1).is("not")) {
      write("not");
    }
    if (token.type() == Token.Type.VALUE
        && (token.value() instanceof Slot.Bound || peek(1).is("="))) {
      write(slot(Collections.singletonList(token.value())));
    } else if (standIn != null) {
      write(standIn.text());
      at += standIn.tokens() - 1;
    } else if (token.isName()) {
      write(Names.write(token, token.type() == Token.Type.QUOTED || peek(1).is(".")));
    } else if (token.type() == Token.Type.VARIABLE) {
      write("@variable");
    } else if (token.type() == Token.Type.SYMBOL && !SYMBOLS.contains(token.text())) {
      throw new Unreadable("it has an unexpected " + token.text());
    } else {
      write(token.text());
    }
    at++;
  }

  /**
   * Removes the test from {@code IN (…) IS FALSE}, which is how the catalogue spells NOT IN and
   * which JSqlParser refuses. Any such test is then read as a negation, since that binds nothing.
   */
  private boolean dropTruthTest() {
    int end = 1;
    for (int open = 0;
        at + end < tokens.size() && open <= MAX_NESTING && (open > 0 || end == 1);
        end++) {
      open += peek(end).is("(") ? 1 : peek(end).is(")") ? -1 : 0;
    }
    int value = end + (peek(end + 1).is("not") ? 2 : 1);
    boolean found = peek(1).is("(") && peek(end).is("is") && peek(value).value() instanceof Boolean;
    if (found) {
      tokens.subList(at + end, at + value + 1).clear();
    }
    return found;
  }

  /** Lifts {@code 1} or {@code (1, 2)}. */
  private boolean liftRow() {
    int start = at;
    List<@Nullable Object> row = new ArrayList<>();
    if (!readRow(row)) {
      at = start;
      return false;
    }
    String lifted =
        row.stream().map(value -> slot(Collections.singletonList(value))).collect(joining(", "));
    write(row.size() == 1 ? lifted : "(" + lifted + ")");
    return true;
  }

  /** Lifts {@code (1, 2, 3)} or {@code ((1, 2), (3, 4))}. */
  private boolean liftList() {
    int start = at;
    List<List<@Nullable Object>> rows = new ArrayList<>();
    boolean sound = take("(");
    do {
      List<@Nullable Object> row = new ArrayList<>(2);
      rows.add(row);
      sound = sound && readRow(row) && row.size() == rows.get(0).size();
    } while (sound && take(","));
    if (!sound || !take(")")) {
      at = start;
      return false;
    }
    List<String> lifted = new ArrayList<>();
    for (int i = 0; i < rows.get(0).size(); i++) {
      List<@Nullable Object> values = new ArrayList<>(rows.size());
      for (List<@Nullable Object> row : rows) {
        values.add(row.get(i));
      }
      lifted.add(slot(values));
    }
    write((lifted.size() == 1 ? "(%s)" : "((%s))").formatted(String.join(", ", lifted)));
    return true;
  }

  private boolean readRow(List<@Nullable Object> row) {
    if (!take("(")) {
      return readValue(row);
    }
    do {
      if (!readValue(row)) {
        return false;
      }
    } while (take(","));
    return take(")");
  }

  private boolean readValue(List<@Nullable Object> row) {
    if (peek(0).is("-") && peek(1).value() instanceof BigDecimal number) {
      row.add(number.negate());
      at += 2;
      return true;
    }
    return peek(0).type() == Token.Type.VALUE && row.add(tokens.get(at++).value());
  }

  private String slot(List<@Nullable Object> values) {
    slots.add(new Slot(values));
    return "?" + slots.size();
  }

  private void write(String piece) {
    if (!text.isEmpty() && !piece.equals(".") && !peek(-1).is(".")) {
      text.append(' ');
    }
    text.append(piece);
  }

  private boolean take(String symbol) {
    boolean found = peek(0).is(symbol);
    if (found) {
      at++;
    }
    return found;
  }

  private Token peek(int ahead) {
    return Token.at(tokens, at + ahead);
  }
}
