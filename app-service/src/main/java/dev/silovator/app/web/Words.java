package dev.silovator.app.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silovator.music.listing.Gig;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.springframework.util.StringUtils;

/** Numbers and dates as the templates spell them. */
public final class Words {
  private static final DateTimeFormatter FULL =
      DateTimeFormatter.ofPattern("EEEE d MMMM uuuu", Locale.ENGLISH);
  private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM", Locale.ENGLISH);

  private Words() {}

  public static String number(long number) {
    return number < 1000 ? Long.toString(number) : String.format(Locale.ENGLISH, "%,d", number);
  }

  /** Returns "1 concert" or "2 concerts". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String date(LocalDate date) {
    return FULL.format(date);
  }

  public static String month(LocalDate date) {
    return MONTH.format(date);
  }

  /** Returns the heading for "artists", "venues" or "users". */
  public static String section(String kind) {
    return kind.equals("users") ? "People" : StringUtils.capitalize(kind);
  }

  public static String inUrl(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  /** Returns "A · B · C and 4 more". */
  public static String bill(Gig gig) {
    return String.join(" · ", gig.headliners())
        + (gig.otherActs() > 0 ? " and " + number(gig.otherActs()) + " more" : "");
  }
}
