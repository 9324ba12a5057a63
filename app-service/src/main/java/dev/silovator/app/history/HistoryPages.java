package dev.silovator.app.history;

import dev.silovator.app.user.Users;
import dev.silovator.app.web.Pages;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Viewer;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.servlet.ModelAndView;

/** A user's own history, in and out. */
@Controller
class HistoryPages {
  private final Pages pages;
  private final Imports imports;
  private final Users users;
  private final JdbcClient jdbc;

  HistoryPages(Pages pages, Imports imports, Users users, JdbcClient jdbc) {
    this.pages = pages;
    this.imports = imports;
    this.users = users;
    this.jdbc = jdbc;
  }

  @GetMapping("/import")
  ModelAndView form() {
    return pages.show("upload", Map.of());
  }

  @PostMapping("/import")
  ModelAndView upload(
      @RequestParam List<MultipartFile> file,
      @RequestParam(required = false) @Nullable DateOrder dateOrder,
      @RequestParam(defaultValue = "false") boolean dryRun,
      @AuthenticationPrincipal Viewer viewer) {
    ModelAndView page = form();
    try {
      page.addObject(
          "report", imports.run(users.get(viewer.userId()).username(), file, dateOrder, dryRun));
    } catch (Refusal refusal) {
      page.addObject("error", refusal.reason()).setStatus(refusal.status());
    }
    return page;
  }

  @GetMapping("/account/concerts.csv")
  void export(@AuthenticationPrincipal Viewer viewer, HttpServletResponse response)
      throws IOException {
    Export export = Export.of(viewer.userId(), jdbc);
    response.setContentType("text/csv;charset=UTF-8");
    response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=concerts.csv");
    export.writeTo(response.getWriter());
  }
}
