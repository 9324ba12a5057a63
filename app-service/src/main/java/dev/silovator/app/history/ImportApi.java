package dev.silovator.app.history;

import dev.silovator.app.user.Usernames;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Role;
import dev.silovator.app.web.Viewer;
import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

@RestController
@RequestMapping("/api/imports")
class ImportApi {
  private final Imports imports;

  ImportApi(Imports imports) {
    this.imports = imports;
  }

  @Operation(
      summary =
          "Imports Songkick JSON, CSV or TSV files into the caller's history; an admin may name any user")
  @PostMapping(consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
  ImportReport importHistory(
      @RequestParam List<MultipartFile> file,
      @RequestParam(required = false) @Nullable String user,
      @RequestParam(required = false) @Nullable DateOrder dateOrder,
      @RequestParam(defaultValue = "false") boolean dryRun,
      @AuthenticationPrincipal Viewer viewer) {
    return imports.run(username(user, viewer), file, dateOrder, dryRun);
  }

  @Operation(summary = "How far the user's running import has come on this instance")
  @GetMapping("/progress")
  ImportReport.Progress getProgress(
      @RequestParam(required = false) @Nullable String user,
      @AuthenticationPrincipal Viewer viewer) {
    return imports.progress(username(user, viewer));
  }

  private static String username(@Nullable String asked, Viewer viewer) {
    if (asked == null) {
      if (viewer.accountId() == null) {
        throw Refusal.invalid("Say whose history this is, with the parameter user.");
      }
      return viewer.username();
    }
    if (viewer.role() != Role.ADMIN && !asked.equalsIgnoreCase(viewer.username())) {
      throw Refusal.forbidden("Only an admin may import for another user.");
    }
    if (!Usernames.isValid(asked)) {
      throw Refusal.invalid("The username " + Usernames.RULE + ".");
    }
    return asked;
  }
}
