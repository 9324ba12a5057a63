package dev.silovator.app.history;

/** Says why one row cannot be imported. The rest of its file can. */
final class BadRow extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadRow(String reason) {
    super(reason, null, false, false);
  }

  /**
   * Returns a value as a message shows it: in quotes, cut short if it is long, and without the
   * control characters that would steer a terminal.
   */
  static String quote(String value) {
    String text = Entry.tidy(value);
    return "\"" + (text.length() > 60 ? text.substring(0, 60) + "…" : text) + "\"";
  }
}
