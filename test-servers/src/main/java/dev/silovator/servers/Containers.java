package dev.silovator.servers;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.containers.wait.strategy.WaitStrategy;

/** Runs servers in Testcontainers, whose reaper removes what is left when the JVM exits. */
final class Containers implements Engine {
  private final String password = UUID.randomUUID().toString().replace("-", "");
  private final Map<Product, Integer> ports = new ConcurrentHashMap<>();
  private final Map<Product, Server> servers = new ConcurrentHashMap<>();

  /** Looks for a sign of Docker first, since a search that fails takes seconds and logs errors. */
  static boolean engineAnswers() {
    String home = System.getProperty("user.home");
    boolean mayAnswer =
        System.getenv("DOCKER_HOST") != null
            || Stream.of(
                    "/var/run/docker.sock",
                    System.getenv("XDG_RUNTIME_DIR") + "/docker.sock",
                    home + "/.docker/run/docker.sock",
                    home + "/.docker/desktop/docker.sock",
                    home + "/.testcontainers.properties")
                .anyMatch(path -> Files.exists(Path.of(path)));
    return mayAnswer && DockerClientFactory.instance().isDockerAvailable();
  }

  @Override
  public void start(Product product, List<String> flags) {
    Server server = servers.computeIfAbsent(product, _ -> server(product, flags));
    if (server.getContainerId() == null) {
      server.start();
    } else if (!server.isRunning()) {
      server.getDockerClient().startContainerCmd(server.getContainerId()).exec();
      server.listening().waitUntilReady(server);
    }
  }

  @Override
  public void stop(Product product) {
    Server server = started(product);
    if (server.isRunning()) {
      server.getDockerClient().stopContainerCmd(server.getContainerId()).withTimeout(60).exec();
    }
  }

  @Override
  public void kill(Product product) {
    Server server = started(product);
    if (server.isRunning()) {
      server.getDockerClient().killContainerCmd(server.getContainerId()).exec();
    }
  }

  @Override
  public void wipe(Product product, List<String> flags) {
    started(product).stop();
    servers.remove(product);
    start(product, flags);
  }

  @Override
  public String host(Product product) {
    return "127.0.0.1";
  }

  /** Docker would publish a restarted container on a new port, so the port is chosen here. */
  @Override
  public int port(Product product) {
    return ports.computeIfAbsent(product, _ -> FreePorts.next());
  }

  @Override
  public String password(Product product) {
    return password;
  }

  @Override
  public String rabbitmqctl(List<String> arguments) {
    List<String> command = new ArrayList<>(List.of("rabbitmqctl"));
    command.addAll(arguments);
    try {
      ExecResult result = started(Product.RABBITMQ).execInContainer(command.toArray(String[]::new));
      String output = result.getStdout() + result.getStderr();
      if (result.getExitCode() != 0) {
        throw new IllegalStateException(String.join(" ", command) + " failed:\n" + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while running rabbitmqctl", e);
    }
  }

  @Override
  public void close() {
    servers.values().forEach(Server::stop);
  }

  private Server started(Product product) {
    return Objects.requireNonNull(servers.get(product), product + " was never started");
  }

  private Server server(Product product, List<String> flags) {
    Server server =
        switch (product) {
          case MYSQL, MYSQL_8_4, MYSQL_8_0 ->
              new Server("mysql:" + product.getImageVersion(), 3306, port(product))
                  .withEnv("MYSQL_ROOT_PASSWORD", password)
                  .withEnv("MYSQL_INITDB_SKIP_TZINFO", "yes");
          case MONGODB ->
              new Server("mongo:" + product.getImageVersion(), 27017, port(product))
                  .withEnv("GLIBC_TUNABLES", TestMongoDb.GLIBC_TUNABLES)
                  .withEnv("MONGO_INITDB_ROOT_USERNAME", "silovator")
                  .withEnv("MONGO_INITDB_ROOT_PASSWORD", password);
          case RABBITMQ ->
              new Server("rabbitmq:" + product.getImageVersion(), 5672, port(product))
                  .withEnv("RABBITMQ_DEFAULT_USER", "silovator")
                  .withEnv("RABBITMQ_DEFAULT_PASS", password);
        };
    return flags.isEmpty() ? server : server.withCommand(flags.toArray(String[]::new));
  }

  private static final class Server extends GenericContainer<Server> {
    private final int innerPort;

    Server(String image, int innerPort, int hostPort) {
      super(image);
      this.innerPort = innerPort;
      ExposedPort exposed = ExposedPort.tcp(innerPort);
      PortBinding binding =
          new PortBinding(Ports.Binding.bindIpAndPort("127.0.0.1", hostPort), exposed);
      withCreateContainerCmdModifier(create ->
          Objects.requireNonNull(create.withExposedPorts(exposed).getHostConfig())
              .withPortBindings(binding));
      waitingFor(listening());
    }

    /** While an image sets up its data, its server listens on loopback at most. */
    WaitStrategy listening() {
      return Wait.forSuccessfulCommand("bash -c ': </dev/tcp/$HOSTNAME/" + innerPort + "'")
          .withStartupTimeout(Duration.ofMinutes(5));
    }
  }
}
