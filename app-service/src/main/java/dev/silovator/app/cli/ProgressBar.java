package dev.silovator.app.cli;

import java.io.PrintWriter;
import picocli.CommandLine;

/** Draws progress on a terminal, and nothing where the output goes to a file or a pipe. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 40;

  private final PrintWriter out;
  private final boolean visible = CommandLine.Help.Ansi.AUTO.enabled();
  private int percent = -1;

  ProgressBar(PrintWriter out) {
    this.out = out;
  }

  boolean isVisible() {
    return visible;
  }

  void show(long done, long total) {
    int now = total == 0 ? percent : (int) (100 * done / total);
    if (visible && now != percent) {
      percent = now;
      int filled = WIDTH * percent / 100;
      out.print("\r[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + percent + "%");
      out.flush();
    }
  }

  @Override
  public void close() {
    if (percent >= 0) {
      out.print("\r" + " ".repeat(WIDTH + 8) + "\r");
      out.flush();
    }
  }
}
