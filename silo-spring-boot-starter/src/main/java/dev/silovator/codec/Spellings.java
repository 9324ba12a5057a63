package dev.silovator.codec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** The types that have an exact spelling as text, which serves in keys and in documents. */
final class Spellings {
  private static final Map<Class<?>, Function<String, Object>> PARSERS =
      Map.ofEntries(
          parser(String.class, text -> text),
          parser(Long.class, Long::valueOf),
          parser(Integer.class, Integer::valueOf),
          parser(Short.class, Short::valueOf),
          parser(Byte.class, Byte::valueOf),
          parser(Boolean.class, Boolean::valueOf),
          parser(Character.class, text -> text.charAt(0)),
          parser(BigDecimal.class, BigDecimal::new),
          parser(BigInteger.class, BigInteger::new),
          parser(UUID.class, UUID::fromString),
          parser(URI.class, URI::create),
          parser(Currency.class, Currency::getInstance),
          parser(Locale.class, tag -> new Locale.Builder().setLanguageTag(tag).build()),
          parser(Instant.class, Instant::parse),
          parser(LocalDate.class, LocalDate::parse),
          parser(LocalTime.class, LocalTime::parse),
          parser(LocalDateTime.class, LocalDateTime::parse),
          parser(OffsetDateTime.class, OffsetDateTime::parse),
          parser(OffsetTime.class, OffsetTime::parse),
          parser(ZonedDateTime.class, ZonedDateTime::parse),
          parser(Year.class, text -> Year.of(Integer.parseInt(text))),
          parser(YearMonth.class, YearMonth::parse),
          parser(MonthDay.class, MonthDay::parse),
          parser(Duration.class, Duration::parse),
          parser(Period.class, Period::parse),
          parser(ZoneId.class, ZoneId::of),
          parser(ZoneOffset.class, ZoneOffset::of));

  private Spellings() {}

  static String spell(Object value) {
    return switch (value) {
      case Enum<?> constant -> constant.name();
      case Locale locale -> toLanguageTag(locale);
      default -> value.toString();
    };
  }

  private static String toLanguageTag(Locale locale) {
    String tag = locale.toLanguageTag();
    if (!Locale.forLanguageTag(tag).equals(locale)) {
      throw new IllegalArgumentException(
          "The locale '" + locale + "' has no language tag. Create it with Locale.forLanguageTag.");
    }
    return tag;
  }

  /** Returns what reads a spelling of that type, or null if it has none. */
  static @Nullable Function<String, Object> parserOf(Class<?> type) {
    if (!type.isEnum()) {
      return PARSERS.get(ClassUtils.resolvePrimitiveIfNecessary(type));
    }
    Map<String, Object> constants = new HashMap<>();
    for (Object constant : type.getEnumConstants()) {
      constants.put(spell(constant), constant);
    }
    return name -> {
      Object constant = constants.get(name);
      if (constant == null) {
        throw new IllegalArgumentException(type.getSimpleName() + " has no constant " + name);
      }
      return constant;
    };
  }

  private static Map.Entry<Class<?>, Function<String, Object>> parser(
      Class<?> type, Function<String, Object> parse) {
    return Map.entry(type, parse);
  }
}
