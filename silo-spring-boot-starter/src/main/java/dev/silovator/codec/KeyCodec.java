package dev.silovator.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Encodes the keys of a silo as text: a plain value as it prints, a record's components with "/"
 * between them. In a multi-tenant application the tenant and a "/" come first.
 */
public final class KeyCodec {
  /** Stands for a null component or tenant. URL encoding never produces it. */
  private static final String NULL = "~";

  private final Class<?> type;
  private final boolean multiTenant;
  private final List<Function<String, Object>> parsers = new ArrayList<>();
  private final @Nullable Struct record;

  /** Throws {@link IllegalArgumentException} if the type cannot be a key. */
  public KeyCodec(Class<?> type) {
    this(type, false);
  }

  /** With {@code multiTenant}, each decoded key is a {@link TenantKey}. */
  public KeyCodec(Class<?> type, boolean multiTenant) {
    this.type = type;
    this.multiTenant = multiTenant;
    this.record = type.isRecord() ? Struct.of(type) : null;
    for (Class<?> part : record == null ? List.<Class<?>>of(type) : record.types()) {
      Function<String, Object> parser = Spellings.parserOf(part);
      if (parser == null) {
        throw new IllegalArgumentException(
            part.getSimpleName()
                + " cannot be a key. Use a number, text, UUID, enum, date, or a record of those.");
      }
      parsers.add(parser);
    }
  }

  public Class<?> type() {
    return type;
  }

  /** Returns text that changes when an encoded key would come to mean another key. */
  public String getSignature() {
    StringBuilder signature = new StringBuilder(type.getSimpleName());
    if (record != null) {
      signature.append(record.names());
      record.types().forEach(component -> signature.append(' ').append(component.getSimpleName()));
    }
    return signature.append(multiTenant ? " by tenant" : "").toString();
  }

  public String spell(Object documentKey) {
    String prefix = multiTenant ? encodeComponent(TenantKey.getTenant(documentKey)) + "/" : "";
    Object key = TenantKey.getPresenterKey(documentKey);
    if (record == null) {
      return prefix + Spellings.spell(key);
    }
    StringJoiner components = new StringJoiner("/", prefix, "");
    for (int i = 0; i < parsers.size(); i++) {
      components.add(encodeComponent(record.get(key, i)));
    }
    return components.toString();
  }

  /** Throws {@link IllegalArgumentException} if the text is no key of this type. */
  public Object parse(String text) {
    try {
      if (!multiTenant) {
        return parsePresenterKey(text);
      }
      String[] parts = text.split("/", 2);
      return new TenantKey(decodeComponent(parts[0]), parsePresenterKey(parts[1]));
    } catch (RuntimeException e) {
      String form = record == null ? type.getSimpleName() : String.join("/", record.names());
      throw new IllegalArgumentException(
          "'" + text + "' is not a key of the form " + (multiTenant ? "tenant/" : "") + form + ".",
          e);
    }
  }

  /** Returns the key, or empty if the text is none, as one of another version may be. */
  public Optional<Object> tryParse(String spelling) {
    try {
      return Optional.of(parse(spelling));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** Returns a component of a record key. */
  public @Nullable Object part(Object key, int index) {
    return requireNonNull(record).get(key, index);
  }

  private Object parsePresenterKey(String text) {
    if (record == null) {
      return parsers.getFirst().apply(text);
    }
    String[] parts = text.split("/", -1);
    Assert.isTrue(parts.length == parsers.size(), "wrong number of components");
    @Nullable Object[] values = new Object[parts.length];
    for (int i = 0; i < parts.length; i++) {
      String component = decodeComponent(parts[i]);
      values[i] = component == null ? null : parsers.get(i).apply(component);
    }
    return record.create(values);
  }

  private static String encodeComponent(@Nullable Object value) {
    return value == null ? NULL : URLEncoder.encode(Spellings.spell(value), UTF_8);
  }

  private static @Nullable String decodeComponent(String text) {
    return text.equals(NULL) ? null : URLDecoder.decode(text, UTF_8);
  }
}
