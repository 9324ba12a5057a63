package dev.silovator.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.silovator.loop.Loop;
import dev.silovator.servers.FreePorts;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import javax.net.ServerSocketFactory;

/** The network between one process and one server on loopback, which a test can cut or stall. */
public final class Proxy implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener;
  private final int target;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private boolean cut;
  private boolean stalled;
  private long allowance = Long.MAX_VALUE;
  private volatile long nanosPerByte;
  private volatile String rejectedRequest;

  public Proxy(int target) {
    this(target, ServerSocketFactory.getDefault());
  }

  /** With a factory of TLS sockets, the server can be reached through it by TLS alone. */
  Proxy(int target, ServerSocketFactory listeners) {
    this.target = target;
    try {
      this.listener = listeners.createServerSocket(FreePorts.next(), 200, LOOPBACK);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    background(this::accept);
  }

  /** Returns an address of the server with this proxy in its place. */
  public String in(String address) {
    return address.replace(":" + target, ":" + port());
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Closes every connection, and each new one at once. */
  public synchronized void cut() {
    cut = true;
    sockets.forEach(this::discard);
    notifyAll();
  }

  /** Keeps connections open, and holds back what is sent on them. */
  public synchronized void stall() {
    stalled = true;
  }

  /** Stalls once the server has sent that many more bytes. */
  synchronized void stallAfter(long bytes) {
    allowance = bytes;
  }

  /** Limits what the server sends on each connection. */
  void limitBandwidth(long bytesPerSecond) {
    nanosPerByte = 1_000_000_000 / bytesPerSecond;
  }

  /** Closes each connection on which the client sends {@code text}. */
  void rejectRequestsContaining(String text) {
    rejectedRequest = text;
  }

  synchronized boolean stalled() {
    return stalled;
  }

  public synchronized void mend() {
    cut = false;
    stalled = false;
    allowance = Long.MAX_VALUE;
    notifyAll();
  }

  @Override
  public void close() {
    discard(listener);
    cut();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket client = listener.accept();
        sockets.add(client);
        background(() -> connect(client));
      } catch (IOException e) {
        // Closed.
      }
    }
  }

  private void connect(Socket client) {
    Socket server = new Socket();
    sockets.add(server);
    try {
      pass(0);
      server.connect(new InetSocketAddress(LOOPBACK, target));
      server.setTcpNoDelay(true);
      client.setTcpNoDelay(true);
      background(() -> copy(client, server, false));
      copy(server, client, true);
    } catch (IOException | InterruptedException e) {
      discard(client);
      discard(server);
    }
  }

  private void copy(Socket from, Socket to, boolean counted) {
    byte[] buffer = new byte[16 * 1024];
    try {
      while (true) {
        int count = from.getInputStream().read(buffer);
        // The end of the stream is held back too, or a stalled peer would learn of it.
        pass(counted ? Math.max(0, count) : 0);
        if (count < 0) {
          return;
        }
        if (counted) {
          LockSupport.parkNanos(count * nanosPerByte);
        } else if (rejectedRequest != null
            && new String(buffer, 0, count, ISO_8859_1).contains(rejectedRequest)) {
          return;
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException | InterruptedException e) {
      // Either side has gone, and so does the other.
    } finally {
      discard(from);
      discard(to);
    }
  }

  private synchronized void pass(int bytes) throws IOException, InterruptedException {
    allowance -= bytes;
    stalled |= allowance < 0;
    while (stalled && !cut) {
      wait();
    }
    if (cut) {
      throw new IOException("cut");
    }
  }

  private void discard(Closeable socket) {
    sockets.removeIf(socket::equals);
    try {
      socket.close();
    } catch (IOException e) {
      // A TLS socket whose peer has gone is closed all the same.
    }
  }

  private static void background(Runnable task) {
    Loop.thread("proxy", task).start();
  }
}
