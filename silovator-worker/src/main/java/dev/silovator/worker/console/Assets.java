package dev.silovator.worker.console;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;

/** The console's files. They hold no data, so anybody may have them. */
final class Assets {
  private static final String SCRIPT = "text/javascript;charset=UTF-8";
  private static final Map<String, String> TYPES =
      Map.of(
          "index.html",
          "text/html;charset=UTF-8",
          "console.css",
          "text/css;charset=UTF-8",
          "icon.svg",
          "image/svg+xml",
          "console.js",
          SCRIPT,
          "api.js",
          SCRIPT,
          "dom.js",
          SCRIPT,
          "chart.js",
          SCRIPT,
          "views.js",
          SCRIPT);

  private Assets() {}

  /** The path is what follows {@link ConsoleFilter#PATH}. */
  static void send(String path, HttpServletResponse response) throws IOException {
    if (path.isEmpty()) {
      response.setStatus(HttpServletResponse.SC_FOUND);
      response.setHeader("Location", ConsoleFilter.PATH.substring(1) + "/");
      return;
    }
    String name = path.equals("/") ? "index.html" : path.substring(1);
    String type = TYPES.get(name);
    if (type == null) {
      throw new Refusal(404, "There is no such page.");
    }
    response.setContentType(type);
    response
        .getOutputStream()
        .write(new ClassPathResource(name, Assets.class).getContentAsByteArray());
  }
}
