package dev.silovator.capture;

import dev.silovator.mysql.MySqlAccount;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** A network between a tail and MySQL that a test can slow, silence or cut. */
final class Relay implements AutoCloseable {
  private final MySqlAccount direct;
  private final URI server;
  private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private volatile boolean silent;
  private volatile long nanosPerByte;

  Relay(MySqlAccount direct) throws IOException {
    this.direct = direct;
    server = URI.create(direct.jdbcUrl().substring("jdbc:".length()));
    inBackground(() -> {
      while (!listener.isClosed()) {
        Socket client = listener.accept();
        Socket mysql = new Socket();
        mysql.connect(new InetSocketAddress(server.getHost(), server.getPort()));
        sockets.addAll(List.of(client, mysql));
        inBackground(() -> copy(client, mysql));
        inBackground(() -> copy(mysql, client));
      }
    });
  }

  MySqlAccount account() {
    return new MySqlAccount(
        direct.jdbcUrl().replace(server.getAuthority(), "127.0.0.1:" + listener.getLocalPort()),
        direct.username(),
        direct.password());
  }

  boolean hasClient() {
    return !sockets.isEmpty();
  }

  void silence() {
    silent = true;
  }

  void limitTo(long bytesPerSecond) {
    nanosPerByte = 1_000_000_000 / bytesPerSecond;
  }

  void cut() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }

  private void copy(Socket from, Socket to) throws IOException {
    byte[] buffer = new byte[8192];
    for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
      LockSupport.parkNanos(count * nanosPerByte);
      if (!silent) {
        to.getOutputStream().write(buffer, 0, count);
      }
    }
  }

  private interface SocketWork {
    void run() throws IOException;
  }

  private static void inBackground(SocketWork work) {
    new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // Closing its socket is how each of these threads is ended.
              }
            })
        .start();
  }
}
