package dev.silovator.events;

/**
 * The exchanges and queues of one application.
 *
 * @param prefix the application's {@code silo.name}
 */
public record AmqpNames(String prefix) {

  /** Returns the topic exchange to which events are published. */
  public String events() {
    return prefix + ".events";
  }

  /** Returns the stream that keeps every event, for the matcher and for replay. */
  public String log() {
    return prefix + ".log";
  }

  /** Returns the prefix of the quorum queues of keys that regenerators compete for. */
  public String work() {
    return prefix + ".work";
  }

  /** Returns the fanout exchange that tells each instance's memory what has changed. */
  public String notices() {
    return prefix + ".notices";
  }

  /** Returns {@code <table>.<kind>}, with {@code _} for an event that names no table. */
  public static String routingKey(Event event) {
    String table = event.table();
    return (table == null ? "_" : table) + "." + event.kind().label();
  }
}
