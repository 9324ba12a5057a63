package dev.silovator.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Loopback ports for processes that a test stops and starts again. */
public final class FreePorts {
  private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

  /** Two test JVMs use disjoint ports, so that neither takes that of a stopped process. */
  private static final int PARITY = Integer.getInteger("forkNumber", 0) % 2;

  private FreePorts() {}

  /** Returns a free port below the range of outgoing connections, and never the same one twice. */
  public static int next() {
    for (int attempt = 1; ; attempt++) {
      int port = 2 * ThreadLocalRandom.current().nextInt(6_000, 16_000) + PARITY;
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        if (GIVEN.add(port)) {
          return socket.getLocalPort();
        }
      } catch (IOException e) {
        if (attempt >= 100) {
          throw new UncheckedIOException("Found no free loopback port", e);
        }
      }
    }
  }
}
