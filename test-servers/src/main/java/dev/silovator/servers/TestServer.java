package dev.silovator.servers;

import java.util.List;

/**
 * One running server. Its port and credentials survive every restart. Break only the servers of
 * {@link TestServers#isolated()}: other tests are using the shared ones.
 */
public abstract sealed class TestServer permits TestMySql, TestMongoDb, TestRabbitMq {
  final Engine engine;
  final Product product;
  private final List<String> flags;
  private boolean everStarted;

  TestServer(Engine engine, Product product, List<String> flags) {
    this.engine = engine;
    this.product = product;
    this.flags = List.copyOf(flags);
  }

  public String host() {
    return engine.host(product);
  }

  public int port() {
    return engine.port(product);
  }

  /** The name of an administrator's account. */
  public String username() {
    return "silovator";
  }

  public String password() {
    return engine.password(product);
  }

  /** Returns once the server accepts clients. */
  public synchronized void start() {
    engine.start(product, flags);
    everStarted = true;
  }

  /** Shuts the server down cleanly, and returns once it has gone. */
  public synchronized void stop() {
    engine.stop(product);
  }

  /** Sends SIGKILL, and returns once the server has gone. */
  public synchronized void kill() {
    engine.kill(product);
  }

  /** Stops the server, deletes its data and starts it again. */
  public synchronized void wipe() {
    engine.wipe(product, flags);
  }

  /** A server that a test has stopped stays stopped when the test asks for it again. */
  synchronized void startOnFirstUse() {
    if (!everStarted) {
      start();
    }
  }

  String authority() {
    return username() + ":" + password() + "@" + host() + ":" + port();
  }
}
