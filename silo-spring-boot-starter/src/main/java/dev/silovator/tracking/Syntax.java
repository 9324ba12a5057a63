package dev.silovator.tracking;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.feature.FeatureConfiguration;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/**
 * One parsed text, with an account of the parts that have been read. What the parser dropped or the
 * reader passed over shows as a difference from the text's own words.
 */
final class Syntax {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(5);

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> c = type;
              c.getName().startsWith("net.sf.jsqlparser.");
              c = c.getSuperclass()) {
            for (Field field : c.getDeclaredFields()) {
              if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                field.setAccessible(true);
                fields.add(field);
              }
            }
          }
          fields.sort(Comparator.comparing(Field::getName));
          return fields;
        }
      };

  final Select select;

  /** The number, among all of the statement's slots, of this text's first. */
  final int firstSlot;

  private final Map<String, Integer> unread = new HashMap<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  Syntax(String text, int firstSlot) {
    this.select = parse(text, TIME_LIMIT);
    this.firstSlot = firstSlot;
    List<Token> tokens = Lexer.tokens(text);
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      Token next = Token.at(tokens, i + 1);
      if (token.is("select")) {
        unread.merge("", 1, Integer::sum);
      } else if (token.isName() && !next.is(".") && !next.is("(")) {
        unread.merge(Names.readLower(token.text()), 1, Integer::sum);
      }
    }
  }

  /** Notes that the reader has dealt with a node, and returns the name that it stands for. */
  String name(Object node, String written) {
    if (seen.add(node)) {
      unread.merge(Names.readLower(written), -1, Integer::sum);
    }
    return Names.read(written);
  }

  void read(PlainSelect block) {
    name(block, "");
  }

  /** Returns the words that were not accounted for, any of which may be a column. */
  List<String> strayWords() {
    if (unread.getOrDefault("", 0) > 0) {
      throw new Unreadable("it has a subquery in an unexpected place");
    }
    return unread.keySet().stream().filter(word -> unread.getOrDefault(word, 0) > 0).toList();
  }

  /**
   * Returns all that a node holds. JSqlParser's visitors skip parts of many nodes; fields cannot.
   */
  static List<Object> children(Object node) {
    List<@Nullable Object> children = new ArrayList<>();
    if (node instanceof Collection<?> items) {
      children.addAll(items);
    } else if (node instanceof Map<?, ?> map) {
      children.addAll(map.entrySet());
    } else if (node instanceof Map.Entry<?, ?> entry) {
      Collections.addAll(children, entry.getKey(), entry.getValue());
    }
    try {
      for (Field field : FIELDS.get(node.getClass())) {
        children.add(field.get(node));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return children.stream().filter(child -> child != null && !(child instanceof Enum<?>)).toList();
  }

  static Select parse(String text, Duration limit) {
    long start = System.nanoTime();
    try {
      return select(timed(text, start, limit).withAllowComplexParsing(false));
    } catch (ParseException tooHardForShortLookAhead) {
      try {
        return select(timed(text, start, limit).withAllowComplexParsing(true));
      } catch (ParseException e) {
        throw new Unreadable("it could not be parsed");
      }
    }
  }

  private static Select select(CCJSqlParser parser) throws ParseException {
    if (parser.Statement() instanceof Select select) {
      return select;
    }
    throw new Unreadable("it is no SELECT");
  }

  /** Stops in the caller's own thread: the parser consults its settings all through look-ahead. */
  private static CCJSqlParser timed(String text, long start, Duration limit) {
    return new CCJSqlParser(new StringProvider(text)) {
      @Override
      public FeatureConfiguration getConfiguration() {
        if (System.nanoTime() - start > limit.toNanos()) {
          throw new Unreadable("parsing it took over " + limit.toSeconds() + " s");
        }
        return super.getConfiguration();
      }
    };
  }
}
