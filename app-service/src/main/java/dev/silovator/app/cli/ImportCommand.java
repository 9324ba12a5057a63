package dev.silovator.app.cli;

import static java.util.Objects.requireNonNull;

import dev.silovator.app.history.DateOrder;
import dev.silovator.app.history.ImportReport;
import dev.silovator.app.web.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.FileSystemResource;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.web.client.ResourceAccessException;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;
import org.springframework.web.client.RestClientResponseException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Sends histories to the running site, so that there is one importer. */
@Command(
    name = "import",
    description =
        "Imports concert histories: Songkick JSON, CSV or TSV. Importing twice changes nothing.")
final class ImportCommand implements Callable<Integer> {
  private static final int MAX_MEGABYTES = 20;

  private final Environment environment;

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--user",
      required = true,
      paramLabel = "USERNAME",
      description = "Whose history it is; created if new.")
  private String user = "";

  @Option(
      names = "--date-order",
      paramLabel = "DMY|MDY",
      description = "How to read 03/04/2019, where a file does not show it.")
  private @Nullable DateOrder dateOrder;

  @Option(names = "--dry-run", description = "Reports what would be imported, and changes nothing.")
  private boolean dryRun;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Files, or folders of .json, .csv and .tsv files.")
  private List<Path> paths = new ArrayList<>();

  ImportCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    CommandLine command = requireNonNull(spec).commandLine();
    MultiValueMap<String, Object> form = form();
    String url = environment.require("APP_URL");
    HttpClient http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    RestClient site =
        RestClient.builder()
            .requestFactory(new JdkClientHttpRequestFactory(http))
            .baseUrl(url)
            .defaultHeaders(headers -> headers.setBearerAuth(environment.require("ADMIN_TOKEN")))
            .build();
    ImportReport report;
    try (ProgressBar bar = new ProgressBar(command.getErr())) {
      report =
          follow(
              CompletableFuture.supplyAsync(() ->
                  requireNonNull(
                      site.post()
                          .uri("/api/imports")
                          .contentType(MediaType.MULTIPART_FORM_DATA)
                          .body(form)
                          .retrieve()
                          .body(ImportReport.class))),
              site,
              bar);
    } catch (ExecutionException failure) {
      throw new IllegalStateException(explain(requireNonNull(failure.getCause()), url), failure);
    }
    print(report, url, command.getOut());
    return 0;
  }

  private MultiValueMap<String, Object> form() throws IOException {
    MultiValueMap<String, Object> form = new LinkedMultiValueMap<>();
    form.add("user", user);
    form.add("dryRun", Boolean.toString(dryRun));
    if (dateOrder != null) {
      form.add("dateOrder", dateOrder.name());
    }
    long bytes = 0;
    for (Path path : paths) {
      for (Path file : files(path)) {
        bytes += Files.size(file);
        form.add("file", new FileSystemResource(file));
      }
    }
    if (bytes > MAX_MEGABYTES << 20) {
      throw new IllegalStateException(
          "The files are too large; one import takes at most " + MAX_MEGABYTES + " MB.");
    }
    return form;
  }

  private static List<Path> files(Path path) throws IOException {
    if (!Files.isReadable(path)) {
      throw new IllegalStateException(path + " does not exist or cannot be read.");
    }
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> children = Files.list(path)) {
      List<Path> files =
          children
              .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.(json|csv|tsv)"))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new IllegalStateException(path + " holds no .json, .csv or .tsv file.");
      }
      return files;
    }
  }

  private ImportReport follow(Future<ImportReport> upload, RestClient site, ProgressBar bar)
      throws InterruptedException, ExecutionException {
    while (bar.isVisible()) {
      try {
        return upload.get(200, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        try {
          ImportReport.Progress progress =
              requireNonNull(
                  site.get()
                      .uri("/api/imports/progress?user={user}", user)
                      .retrieve()
                      .body(ImportReport.Progress.class));
          bar.show(progress.done(), progress.total());
        } catch (RestClientException unanswered) {
          // The upload's own outcome is the one to report.
          break;
        }
      }
    }
    return upload.get();
  }

  private static String explain(Throwable failure, String url) {
    if (failure instanceof RestClientResponseException refused) {
      boolean isProblem =
          refused.getResponseHeaders() != null
              && MediaType.APPLICATION_PROBLEM_JSON.isCompatibleWith(
                  refused.getResponseHeaders().getContentType());
      ProblemDetail problem = isProblem ? refused.getResponseBodyAs(ProblemDetail.class) : null;
      return problem != null && problem.getDetail() != null
          ? problem.getDetail()
          : url + " answered " + refused.getStatusCode() + ".";
    }
    return failure instanceof ResourceAccessException
        ? "The site at " + url + " did not answer. Start it with ./silovator up."
        : failure.toString();
  }

  private static void print(ImportReport report, String url, PrintWriter out) {
    report
        .skipped()
        .forEach(
            row -> out.printf("Skipped %s line %d: %s.%n", row.file(), row.line(), row.reason()));
    report.notes().forEach(note -> out.println("Note: " + note));
    out.printf(
        "Found %s; skipped %s.%n",
        describe(report.found()), Words.count(report.skippedRows(), "row"));
    out.printf(
        "%s %s, and %s for %s.%n",
        report.dryRun() ? "Dry run: would add" : "Added",
        describe(report.added()),
        Words.count(report.added().attendances(), "attendance"),
        report.username());
    if (report.userId() != null) {
      out.println(url + "/users/" + report.userId());
    }
    out.flush();
  }

  private static String describe(ImportReport.Counts counts) {
    return String.join(
        ", ",
        Words.count(counts.concerts(), "concert"),
        Words.count(counts.artists(), "artist"),
        Words.count(counts.performances(), "performance"),
        Words.count(counts.venues(), "venue"));
  }
}
