package dev.silovator.app.browse;

import dev.silovator.app.web.Line;
import dev.silovator.app.web.Pages;
import dev.silovator.app.web.Refusal;
import dev.silovator.music.site.Directory;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Searches MySQL's indexes and no silo, so a name can be found as soon as it is saved. */
@Controller
class SearchPage {
  private static final int SHOWN = 30;

  /** InnoDB's full-text index holds no shorter word. */
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]{3,}");

  private final Pages pages;
  private final JdbcClient jdbc;

  SearchPage(Pages pages, JdbcClient jdbc) {
    this.pages = pages;
    this.jdbc = jdbc;
  }

  @GetMapping("/search")
  ModelAndView search(@RequestParam(defaultValue = "") String q) {
    String query = q.strip();
    if (query.length() > Line.MAX_LENGTH) {
      throw Refusal.invalid("A search has at most " + Line.MAX_LENGTH + " characters.");
    }
    Map<String, List<Directory.Entry>> results = new LinkedHashMap<>();
    if (!query.isEmpty()) {
      results.put("artists", find(Directory.ARTISTS, "name", query));
      results.put("venues", find(Directory.VENUES, "name, city", query));
      results.put(
          "users",
          Stream.concat(
                  beginning(Directory.USERS, "username", query).stream(),
                  beginning(Directory.USERS, "name", query).stream())
              .distinct()
              .limit(SHOWN)
              .toList());
      results.values().removeIf(List::isEmpty);
    }
    return pages.show("search", Map.of("query", query, "results", results, "limit", SHOWN));
  }

  /** Returns the names that begin with the query, then those that have all its words. */
  private List<Directory.Entry> find(Directory directory, String indexed, String query) {
    Set<Directory.Entry> found = new LinkedHashSet<>(beginning(directory, "name", query));
    String words =
        WORD.matcher(query)
            .results()
            .limit(6)
            .map(word -> "+" + word.group() + "*")
            .collect(Collectors.joining(" "));
    if (found.size() < SHOWN && !words.isEmpty()) {
      found.addAll(
          directory.select(
              jdbc,
              "where match (" + indexed + ") against (? in boolean mode) limit ?",
              words,
              SHOWN));
    }
    return found.stream().limit(SHOWN).toList();
  }

  private List<Directory.Entry> beginning(Directory directory, String column, String query) {
    return directory.select(
        jdbc,
        "where " + column + " like ? escape '!' order by " + column + ", id limit ?",
        query.replaceAll("[!%_]", "!$0") + "%",
        SHOWN);
  }
}
