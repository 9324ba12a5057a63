package dev.silovator.app.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silovator.app.web.Refusal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ByteArrayResource;

class HistoryTest {
  private static final String EXPECTED =
      "2019-03-24 [Earth, Wind & Fire] [AC/DC] at Pier Rooms in Whitby";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Date,Artist,Supporting acts,Venue,City\n2019-03-24,\"Earth, Wind & Fire\",AC/DC,Pier Rooms,Whitby",
        "\uFEFF\"DATE\";BANDS;VENUE;TOWN\r\n24.03.2019;Earth, Wind & Fire / AC/DC;Pier Rooms;Whitby\r\n;;;\r\n",
        "My gigs\n\n\tBand\tWhere\tLocation\tDate (m/d/y)\n\tEarth, Wind & Fire\tPier Rooms\tWhitby\t3/24/19\n\n\tAC/DC\tPier Rooms\tWhitby\t3/24/19",
        "sep=,\rstart_date, Band 1, Band 2, Band 3, Location, City\r2019-03-24, \"Earth, Wind & Fire\", AC/DC, -, Pier\u00a0 Rooms , Whitby",
      })
  void logsAreReadAsPeopleKeepThem(String log) {
    History history = read(log, null);

    assertThat(describe(history)).containsExactly(EXPECTED);
    assertThat(history.skipped()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2019-03-21",
        "2019/3/21",
        "20190321",
        "21/03/2019",
        "3/21/19",
        "21.3.19",
        "21-Mar-19",
        "21Mar2019",
        "March 21, 2019",
        "Mar. 21st 2019",
        "Thursday, the 21st of March 2019",
        "Thu 21 Mar 2019, 8pm",
        "2019-03-21 00:00:00",
        "2019-03-21T23:30:00-05:00",
        "3/21/2019 8:00 PM"
      })
  void theUsualSpellingsOfADateAreRead(String date) {
    assertThat(read("Date\tArtist\n" + date + "\tA", null).entries())
        .map(Entry::date)
        .containsExactly(LocalDate.of(2019, 3, 21));
  }

  @Test
  void oneDateSettlesTheOrderOfItsWholeFile() {
    assertThat(read("Date,Artist\n03/04/98,A\n12/25/98,B", null).entries())
        .map(Entry::date)
        .startsWith(LocalDate.of(1998, 3, 4));
    assertThat(read("Date,Artist\n03/04/98,A\n25/12/98,B", null).entries())
        .map(Entry::date)
        .startsWith(LocalDate.of(1998, 4, 3));
    assertThat(read("Date,Artist\n03/04/98,A", DateOrder.MDY).entries())
        .map(Entry::date)
        .startsWith(LocalDate.of(1998, 3, 4));
    assertThatThrownBy(() -> read("Date,Artist\n25/12/98,B", DateOrder.MDY))
        .hasMessageContaining("cannot be read in the order MDY");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Date,Artist~05/05/2019,A~03/04/2019,B | "03/04/2019" on line 3, and no other date settles it. Choose the date order on the form, or pass --date-order
          Date,Artist~13/04/2019,A~04/13/2019,B | the day comes first in "13/04/2019" on line 2
          Name,Place~A,B                        | needs a Date column
          Date,Date,Artist~1,2,A                | more than one Date column
          Date,Artist~43548,A                   | On line 2, "43548" is a spreadsheet
          Date,Artist~2019-03-24,"A~2019-03-25  | quotation mark
          {"resultsPage": {"status": "error"}}  | not a page of Songkick results
          """)
  void aFileThatCannotBeReadSafelyIsRefusedWithTheCause(String file, String cause) {
    assertThatThrownBy(() -> read(file.replace('~', '\n'), null))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("log.csv: ")
        .hasMessageContaining(cause);
  }

  @Test
  void textThatIsNotUtf8IsRefused() {
    byte[] latin = "Date,Artist\n2019-03-24,Björk".getBytes(StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> new History().read("log.csv", new ByteArrayResource(latin), null))
        .hasMessageContaining("not UTF-8");
  }

  @Test
  void aHeapOfConcertsThatAllLookAlikeIsRefused() {
    String rows =
        IntStream.rangeClosed(0, 100)
            .mapToObj(i -> "\n2019-03-24,A,Hall,City " + i)
            .collect(Collectors.joining());

    assertThatThrownBy(() -> read("Date,Artist,Venue,City" + rows, null))
        .hasMessageContaining("at most 100 concerts of one date and venue name");
  }

  @Test
  void deepJsonIsRefused() {
    assertThatThrownBy(() -> read("{\"a\":" + "[".repeat(10_000), null))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("nesting");
  }

  @Test
  void skippedRowsAreReportedWithLineAndReason() {
    History history =
        read(
            """
            Date,Artist,Notes
            2019-03-24,Kept,"two
            lines"

            2019-02-30,A,
            ,B,
            2019-03-25,,
            2019-03-26,Earth, Wind & Fire,great
            0219-03-27,C,
            2019-03-28,%s,
            """
                .formatted("x".repeat(256)),
            null);

    assertThat(history.entries()).hasSize(1);
    assertThat(history.skipped())
        .map(row -> row.line() + " " + row.reason())
        .zipSatisfy(
            List.of(
                "5 .*is not a date.*",
                "6 it has no date",
                "7 it names no artist",
                "8 .*more cells.*",
                "9 .*between 1900 and 2099",
                "10 .*longer than 255.*"),
            (actual, pattern) -> assertThat(actual).matches(pattern));
  }

  private static History read(String text, DateOrder order) {
    History history = new History();
    history.read("log.csv", new ByteArrayResource(text.getBytes(UTF_8)), order);
    return history;
  }

  private static List<String> describe(History history) {
    return history.entries().stream()
        .map(entry ->
            entry.date()
                + " "
                + entry.acts().stream()
                    .map(act -> "[" + act.name() + "]")
                    .collect(Collectors.joining(" "))
                + " at "
                + entry.venue()
                + " in "
                + entry.city())
        .toList();
  }
}
