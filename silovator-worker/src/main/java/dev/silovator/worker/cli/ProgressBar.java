package dev.silovator.worker.cli;

import dev.silovator.worker.job.Job;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import picocli.CommandLine;

/** A job's progress: redrawn in place on a terminal, and elsewhere a plain line now and then. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 24;
  private static final long WINDOW_NANOS = 10_000_000_000L;
  private static final long LINE_NANOS = 5_000_000_000L;

  private final PrintWriter err;
  private final boolean terminal = CommandLine.Help.Ansi.AUTO.enabled();
  private final Deque<Sample> recent = new ArrayDeque<>();
  private long printedAt = System.nanoTime();

  private record Sample(long nanos, long done) {}

  ProgressBar(PrintWriter err) {
    this.err = err;
  }

  void show(Job job) {
    long now = System.nanoTime();
    recent.addLast(new Sample(now, job.done()));
    while (now - recent.getFirst().nanos() > WINDOW_NANOS) {
      recent.removeFirst();
    }
    Sample first = recent.getFirst();
    double rate = (job.done() - first.done()) * 1e9 / Math.max(1, now - first.nanos());
    String line =
        "%s  %s of %s"
            .formatted(
                Text.percent(job.done(), job.total()),
                Text.number(job.done()),
                Text.number(job.total()));
    if (job.state() == Job.State.PAUSED) {
      line += "  paused";
    } else if (job.kind() == Job.Kind.REPLAY && job.done() == 0) {
      line = Text.count(job.count(Job.Count.EVENTS), "event") + " read";
    } else if (rate > 0 && job.done() < job.total()) {
      line +=
          "  %s/s  %s left"
              .formatted(
                  Text.number(Math.round(rate)),
                  Text.time(Math.round((job.total() - job.done()) * 1000 / rate)));
    }
    if (terminal) {
      int filled = (int) (WIDTH * job.done() / Math.max(1, job.total()));
      err.print("\r[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + line + "\u001b[K");
      err.flush();
    } else if (now - printedAt >= LINE_NANOS) {
      printedAt = now;
      err.println(line);
    }
  }

  void say(String message) {
    close();
    err.println(Text.plain(message));
  }

  @Override
  public void close() {
    if (terminal) {
      err.print("\r\u001b[K");
      err.flush();
    }
  }
}
