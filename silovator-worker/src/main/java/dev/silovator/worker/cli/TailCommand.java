package dev.silovator.worker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.silovator.events.Event;
import dev.silovator.events.EventCodec;
import dev.silovator.events.MalformedEventException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "tail",
    description =
        "Prints events as they happen: a line to a row, or with --json a line to a message.")
final class TailCommand extends Subcommand {

  @Option(names = "--table", paramLabel = "NAME", description = "Only the events of this table.")
  @Nullable String table;

  @Option(names = "--count", paramLabel = "N", description = "Stop after this many messages.")
  long count = Long.MAX_VALUE;

  @Override
  public Integer call() throws InterruptedException {
    require(count > 0, "--count is " + count + "; use 1 or more.");
    Client worker = worker().within(Duration.ofSeconds(15));
    InputStream stream = worker.open("GET", "events");
    err().println("Waiting for events.");
    while (!follow(stream)) {
      err().println("Lost the worker or the broker. Events are not shown until it is back.");
      stream = Client.patiently(Client.RESTART, absence -> {}, () -> worker.open("GET", "events"));
      err().println("Waiting for events.");
    }
    return 0;
  }

  /** Returns true once no more is wanted, and false if the stream ends first. */
  private boolean follow(InputStream stream) {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Event event = line.isEmpty() ? null : EventCodec.decode(line.getBytes(UTF_8));
        if (event != null && (table == null || table.equalsIgnoreCase(event.table()))) {
          if (json) {
            out().println(line);
          } else {
            print(event, describe(event));
          }
          // A closed pipe, as after `| head`, shows in no other way.
          if (--count == 0 || out().checkError()) {
            return true;
          }
        }
      }
      return false;
    } catch (IOException | MalformedEventException e) {
      // A stream that breaks may end in half a line.
      return false;
    }
  }

  private static List<String> describe(Event event) {
    String head =
        "%s  %d  %s.%s"
            .formatted(
                event.time().truncatedTo(ChronoUnit.MILLIS),
                event.position(),
                requireNonNullElse(event.table(), "*"),
                event.kind().label());
    if (event.rows().isEmpty()) {
      return List.of(head);
    }
    return event.rows().stream()
        .map(row ->
            head
                + row.key().entrySet().stream().map(part -> "  " + part).collect(joining())
                + (row.changed().isEmpty() ? "" : "  changed: " + String.join(", ", row.changed())))
        .toList();
  }
}
