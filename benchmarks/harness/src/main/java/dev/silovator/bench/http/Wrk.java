package dev.silovator.bench.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silovator.bench.Run;
import dev.silovator.bench.Web;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A load from wrk, on the ids from {@code first} to {@code last}. */
record Wrk(Web site, String pattern, long first, long last, int connections, List<String> headers) {
  /** The round that asks for every id in turn. */
  static final int IN_TURN = -2;

  private static final Pattern RESULT = Pattern.compile("result (\\d+) (\\d+) (\\d+) (\\d+)");

  record Result(long requests, double perSecond, double medianMillis) {}

  /** Starts the load, which ends by itself. The round chooses the sequence of ids. */
  Process start(int seconds, int round) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(Run.setting("BENCH_WRK"), "-t1", "--timeout", "60s"));
    command.addAll(List.of("-c" + connections, "-d" + seconds, "-s", Run.setting("BENCH_SCRIPT")));
    headers.forEach(header -> command.addAll(List.of("-H", header)));
    command.addAll(List.of(site.url(), "--", pattern, "" + first, "" + last, "" + round));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  static Result finish(Process load) throws IOException {
    String output = new String(load.getInputStream().readAllBytes(), UTF_8);
    Matcher result = RESULT.matcher(output);
    Run.check(result.find() && result.group(4).equals("0"), "Requests failed:%n%s", output);
    long requests = Long.parseLong(result.group(1));
    Run.check(requests > 0, "No request was answered:%n%s", output);
    return new Result(
        requests,
        requests * 1e6 / Long.parseLong(result.group(2)),
        Long.parseLong(result.group(3)) / 1e3);
  }
}
