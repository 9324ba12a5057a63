package dev.silovator.faults;

import com.mongodb.client.model.Filters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.bson.Document;
import org.springframework.jdbc.core.JdbcTemplate;

/** What the site should say, by plain SQL that shares nothing with the presenters or the audit. */
final class Truth {
  static final String NO_ARTIST = "404";

  private Truth() {}

  /** Returns the attendance of each artist in a range of ids, as {@link #spell} would. */
  static Map<Long, String> attendance(JdbcTemplate sql, long from, long to) {
    Map<Long, List<String>> fans = new HashMap<>();
    sql.query(
        """
        select r.id, concat(u.id, ' ', u.name, ' x', count(*))
        from artist r left join (performance p
          join concert c on c.id = p.concert_id and not c.cancelled and c.date < utc_date()
          join attendance a on a.concert_id = c.id
          join user_account u on u.id = a.user_id) on p.artist_id = r.id
        where r.id between ? and ? group by r.id, u.id order by r.id, count(*) desc, u.id\
        """,
        row -> {
          List<String> ofArtist = fans.computeIfAbsent(row.getLong(1), id -> new ArrayList<>());
          if (row.getString(2) != null) {
            ofArtist.add(row.getString(2));
          }
        },
        from,
        to);
    Map<Long, String> answers = new HashMap<>();
    fans.forEach((id, all) -> answers.put(id, all.size() + " " + all.stream().limit(10).toList()));
    return answers;
  }

  /** Spells the API's answer, or a document's fields. */
  static String spell(Document attendance) {
    return attendance.get("totalNumUsersSeenLive")
        + " "
        + attendance.getList("topUsersSeenLive", Document.class).stream()
            .map(user -> user.get("id") + " " + user.get("name") + " x" + user.get("timesSeen"))
            .toList();
  }

  /** Returns each document of four silos that is wrong, missing, orphaned or of an old epoch. */
  static List<String> differences(Site site) {
    Function<Document, String> name = fields -> fields.getString("name");
    List<String> found = new ArrayList<>();
    found.addAll(
        compare(site, "artist_attendance", attendance(site.sql, 0, Long.MAX_VALUE), Truth::spell));
    found.addAll(compare(site, "artist_page", pairs(site, "name from artist"), name));
    found.addAll(compare(site, "user_page", pairs(site, "name from user_account"), name));
    found.addAll(
        compare(
            site,
            "concert_page",
            pairs(site, "if(cancelled, 'true', 'false') from concert"),
            fields -> String.valueOf(fields.get("details", Document.class).get("cancelled"))));
    return found;
  }

  private static Map<Long, String> pairs(Site site, String valueAndTable) {
    Map<Long, String> values = new HashMap<>();
    site.sql.query(
        "select id, " + valueAndTable,
        row -> {
          values.put(row.getLong(1), row.getString(2));
        });
    return values;
  }

  private static List<String> compare(
      Site site, String silo, Map<Long, String> expected, Function<Document, String> spelling) {
    Object epoch = site.checkpoint().get("epoch");
    Map<Long, String> stored = new TreeMap<>();
    Map<Long, Document> headers = new HashMap<>();
    for (Document document : site.store.getCollection(silo).find(Filters.empty())) {
      Long key = Long.valueOf(document.getString("_id").split(":", -1)[1]);
      Document fields = (Document) document.remove("fields");
      headers.put(key, document);
      stored.put(
          key,
          fields == null || !epoch.equals(document.get("epoch"))
              ? "empty, or not of epoch " + epoch
              : spelling.apply(fields));
    }
    TreeSet<Long> keys = new TreeSet<>(stored.keySet());
    keys.addAll(expected.keySet());
    return keys.stream()
        .filter(key -> !Objects.equals(stored.get(key), expected.get(key)))
        .map(key ->
            "%s/%d is %s, not %s: %s"
                .formatted(silo, key, stored.get(key), expected.get(key), headers.get(key)))
        .toList();
  }
}
