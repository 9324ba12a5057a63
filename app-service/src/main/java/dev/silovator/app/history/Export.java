package dev.silovator.app.history;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A user's concerts as CSV, one row for each artist, in a form that the import reads. */
final class Export {
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT
          .builder()
          .setQuoteMode(QuoteMode.ALL)
          .setHeader("Date", "Artist", "Venue", "City", "Title", "Silovator id")
          .get();

  private final List<List<String>> rows;

  private Export(List<List<String>> rows) {
    this.rows = rows;
  }

  /** Reads every row now, so that a failure comes before the first byte of a response. */
  static Export of(long userId, JdbcClient jdbc) {
    return new Export(
        jdbc.sql(
                """
                select c.date, coalesce(artist.name, ''), v.name, v.city, c.title, c.id
                from attendance a
                  join concert c on c.id = a.concert_id
                  join venue v on v.id = c.venue_id
                  left join performance p on p.concert_id = c.id
                  left join artist on artist.id = p.artist_id
                where a.user_id = ? and c.cancelled = false
                order by c.date, c.id, p.billing, p.artist_id\
                """)
            .param(userId)
            .query((row, n) ->
                Stream.of(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6))
                    .map(Export::inert)
                    .toList())
            .list());
  }

  void writeTo(Writer out) throws IOException {
    // Spreadsheets take a file for UTF-8 only if it has the mark.
    out.write('\uFEFF');
    FORMAT.print(out).printRecords(rows);
  }

  /**
   * Keeps a spreadsheet from running a name as a formula. A name that only looks guarded is guarded
   * too, as the import takes one apostrophe off.
   */
  private static String inert(String cell) {
    return Entry.tidy(cell).replaceFirst("^'*[=+@-]", "'$0");
  }
}
