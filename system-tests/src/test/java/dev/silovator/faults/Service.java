package dev.silovator.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.servers.Checkout;
import dev.silovator.servers.FreePorts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** One of the two executable jars, as a process. Its name starts with "app" or "worker". */
public final class Service implements AutoCloseable {
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";
  private static final Path FOLDER = Checkout.root().resolve("system-tests/target/services");
  private static final Map<Path, Path> UNPACKED = new ConcurrentHashMap<>();
  private static final String TOKEN = UUID.randomUUID().toString();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String name;
  private final int port = FreePorts.next();
  private final Path log;
  private final ProcessBuilder launch;
  private final Thread atExit = new Thread(this::kill);
  private volatile Process process;

  /** Its output goes to {@code target/services/NAME.log}. */
  public Service(String name, List<String> jvmFlags, Map<String, String> settings) {
    this.name = name;
    this.log = FOLDER.resolve(name + ".log");
    Map<String, String> all = new HashMap<>(settings);
    all.put("server.address", "127.0.0.1");
    all.put("server.port", Integer.toString(port));
    // The background auditor would repair what these tests look for.
    all.put("silo.worker.audit-rate", "0");
    List<String> command = new ArrayList<>(command(name, jvmFlags));
    all.forEach((setting, value) -> command.add("--" + setting + "=" + value));
    this.launch =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()));
    launch.environment().keySet().removeIf(each -> each.matches("(SPRING|SILO|SERVER)_.*"));
    launch.environment().put("ADMIN_TOKEN", TOKEN);
    try {
      Files.createDirectories(log.getParent());
      Files.writeString(log, "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  /** Returns the command that runs a service's jar. */
  public static List<String> command(String name, List<String> jvmFlags) {
    List<String> command = new ArrayList<>();
    command.add(JAVA);
    command.add("-XX:+ExitOnOutOfMemoryError");
    command.addAll(jvmFlags);
    command.add("-jar");
    String jar =
        name.startsWith("app")
            ? "app-service/target/app-service.jar"
            : "silovator-worker/target/silovator-worker-exec.jar";
    command.add(UNPACKED.computeIfAbsent(Checkout.root().resolve(jar), Service::unpack).toString());
    return command;
  }

  /** An unpacked jar starts sooner, and a build cannot change it under a running process. */
  private static Path unpack(Path jar) {
    Path folder = FOLDER.resolve(jar.getFileName() + ".d");
    run(
        new ProcessBuilder(
                JAVA,
                "-Djarmode=tools",
                "-jar",
                jar.toString(),
                "extract",
                "--force",
                "--destination",
                folder.toString())
            .redirectOutput(Redirect.DISCARD));
    return folder.resolve(jar.getFileName());
  }

  private static void run(ProcessBuilder program) {
    try {
      assertThat(program.start().onExit().join().exitValue()).as("%s", program.command()).isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes a class-data archive in a trial start, which speeds up the later starts of all these. */
  static void shareClasses(List<Service> ofOneJar) {
    ProcessBuilder first = ofOneJar.get(0).launch;
    Path archive = FOLDER.resolve(ofOneJar.get(0).name + ".jsa");
    List<String> flags =
        List.of("-XX:ArchiveClassesAtExit=" + archive, "-Dspring.context.exit=onRefresh");
    first.command().addAll(1, flags);
    run(first);
    first.command().removeAll(flags);
    ofOneJar.forEach(each -> each.launch.command().add(1, "-XX:SharedArchiveFile=" + archive));
  }

  public String name() {
    return name;
  }

  /** Returns once it is healthy. It cannot start without MySQL, so it gets a few attempts. */
  public void start() {
    for (int attempt = 0; attempt < 5 && !alive(); attempt++) {
      try {
        process = launch.start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      await(name + " starts")
          .atMost(Duration.ofMinutes(6))
          .ignoreExceptions()
          .until(() -> !alive() || send("GET", "/actuator/health", "").statusCode() == 200);
    }
    assertThat(alive()).as("%s runs; see %s", name, log).isTrue();
  }

  public boolean alive() {
    return process != null && process.isAlive();
  }

  public Duration cpu() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  public void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  /** Sends SIGTERM, and returns the exit code. */
  int terminate() {
    process.destroy();
    await(name + " exits").atMost(Duration.ofMinutes(2)).until(() -> !alive());
    return process.exitValue();
  }

  void signal(String signal) {
    run(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid()));
  }

  /** Sends a request as the administrator. Headers are names and values in turn. */
  public HttpResponse<String> send(String method, String path, String json, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .timeout(Duration.ofMinutes(2))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(json));
    // Anonymous reads can come from the response cache, which is then tested too.
    if (!path.endsWith("/attendance")) {
      request.header("Authorization", "Bearer " + TOKEN);
    }
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  public String log() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(atExit);
  }
}
