package dev.silovator.servers;

import java.util.List;

/** Runs one set of servers. A server's port and password hold for as long as the set does. */
interface Engine extends AutoCloseable {
  /** Returns once the server accepts clients; does nothing to one that already does. */
  void start(Product product, List<String> flags);

  void stop(Product product);

  void kill(Product product);

  void wipe(Product product, List<String> flags);

  String host(Product product);

  int port(Product product);

  String password(Product product);

  String rabbitmqctl(List<String> arguments);

  @Override
  void close();
}
