package dev.silovator.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.worker.cli.Cli;
import dev.silovator.worker.job.Job;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Somebody at the command line of one worker. */
record Operator(Map<String, String> environment) {
  static final String TOKEN = "the-admin-token";

  record Result(String out, String err) {
    JsonNode json() {
      return new JsonMapper().readTree(out);
    }
  }

  /** Returns the settings with those added that open the API. */
  static String[] serving(String... settings) {
    return Stream.concat(
            Stream.of("spring.main.web-application-type=servlet", "silo.worker.token=" + TOKEN),
            Stream.of(settings))
        .toArray(String[]::new);
  }

  /** Returns the variables by which a process finds a deployment's servers. */
  static Map<String, String> serversOf(Deployment on) {
    return Stream.of(
            "spring.datasource.url",
            "spring.datasource.username",
            "spring.datasource.password",
            "spring.mongodb.uri",
            "spring.rabbitmq.addresses",
            "silo.name")
        .collect(
            Collectors.toMap(
                name -> name.toUpperCase(Locale.ROOT).replace('.', '_'), on::property));
  }

  static Operator of(Node worker) {
    return at(worker.url("").toString());
  }

  static Operator at(String address) {
    return new Operator(Map.of("WORKER_URL", address, "ADMIN_TOKEN", TOKEN));
  }

  Operator with(String variable, String value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(variable, value);
    return new Operator(changed);
  }

  /** Runs a command, whose words are parted by spaces, and fails unless it exits with that code. */
  Result run(int code, String command) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int actual =
        Cli.run(environment, new PrintWriter(out), new PrintWriter(err), command.split(" ", -1));
    assertThat(actual).as("exit code of %s:%n%s%s", command, out, err).isEqualTo(code);
    return new Result(out.toString(), err.toString());
  }

  /** Runs a command that gives a job. */
  Job job(int code, String command) {
    return new JsonMapper().readValue(run(code, command + " --json").out(), Job.class);
  }

  Job show(Job job) {
    return job(0, "jobs show " + job.id());
  }

  void drain() {
    run(0, "status --wait 60");
  }
}
