package dev.silovator.mysql;

import java.util.regex.Pattern;

/** Finds names in SQL text without parsing it. */
public final class SqlNames {
  private SqlNames() {}

  /** Returns whether {@code name} occurs in {@code sql} as a whole word, in any case. */
  public static boolean containsName(String sql, String name) {
    return Pattern.compile("(?iU)(?<![\\w$@])" + Pattern.quote(name) + "(?![\\w$])")
        .matcher(sql)
        .find();
  }
}
