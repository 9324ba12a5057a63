package dev.silovator.scaling;

import static dev.silovator.faults.Waits.patiently;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.silovator.servers.FreePorts;
import dev.silovator.servers.TestMongoDb;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;

/** MongoDB processes on loopback. {@code -Dmongodb.bin} names the folder of mongod and mongos. */
final class MongoCluster implements AutoCloseable {
  private static final String BIN =
      System.getProperty(
          "mongodb.bin",
          System.getenv()
                  .getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache")
              + "/silovator/mongodb-8.0/bin");

  private final Path folder;
  private final Map<String, Process> processes = new LinkedHashMap<>();

  MongoCluster(Path folder) {
    this.folder = folder;
  }

  /** Starts a replica set, and returns its members' addresses once it has a primary. */
  List<String> replicaSet(String name, int size, String... flags) throws IOException {
    List<Document> members = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      List<String> arguments = new ArrayList<>(List.of(flags));
      arguments.add("--replSet=" + name);
      arguments.add("--wiredTigerCacheSizeGB=0.25");
      arguments.add("--dbpath=" + Files.createDirectory(folder.resolve(name + i)));
      members.add(new Document("_id", i).append("host", launch("mongod", arguments)));
    }
    List<String> hosts = members.stream().map(member -> member.getString("host")).toList();
    hosts.forEach(host -> patiently().until(() -> admin(host, new Document("ping", 1)) != null));
    admin(
        hosts.get(0),
        new Document("replSetInitiate", new Document("_id", name).append("members", members)));
    patiently().until(() -> primary(hosts) != null);
    return hosts;
  }

  String router(String configServers) {
    return launch("mongos", List.of("--configdb=" + configServers));
  }

  /** Returns the member that takes writes, or null. */
  String primary(List<String> hosts) {
    return hosts.stream()
        .filter(host -> processes.get(host).isAlive())
        .filter(host -> admin(host, new Document("hello", 1)).getBoolean("isWritablePrimary"))
        .findAny()
        .orElse(null);
  }

  void kill(String host) {
    processes.get(host).destroyForcibly().onExit().join();
  }

  static Document admin(String host, Document command) {
    try (MongoClient client = MongoClients.create("mongodb://" + host)) {
      return client.getDatabase("admin").runCommand(command);
    }
  }

  @Override
  public void close() {
    processes.keySet().forEach(this::kill);
  }

  private String launch(String program, List<String> arguments) {
    int port = FreePorts.next();
    List<String> command = new ArrayList<>(List.of(BIN + "/" + program, "--port=" + port));
    command.addAll(List.of("--bind_ip=127.0.0.1", "--nounixsocket"));
    command.addAll(arguments);
    try {
      ProcessBuilder server = new ProcessBuilder(command);
      server.environment().put("GLIBC_TUNABLES", TestMongoDb.GLIBC_TUNABLES);
      processes.put(
          "127.0.0.1:" + port,
          server
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve(port + ".log").toFile())
              .start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "127.0.0.1:" + port;
  }
}
