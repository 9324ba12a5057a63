package dev.silovator.bench.http;

import dev.silovator.bench.Run;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A route that shows how many users have seen an artist live. */
enum Route {
  JSON("/api/artists/%d/attendance", "\"totalNumUsersSeenLive\":(\\d+)"),
  PAGE("/artists/%d", "id=\"seen-live\">([\\d,]+)<");

  final String pattern;
  private final String count;

  Route(String pattern, String count) {
    this.pattern = pattern;
    this.count = count;
  }

  String path(long artist) {
    return pattern.formatted(artist);
  }

  long seenLive(String body) {
    Matcher found = Pattern.compile(count).matcher(body);
    Run.check(found.find(), "There is no count in %s", body);
    return Long.parseLong(found.group(1).replace(",", ""));
  }
}
