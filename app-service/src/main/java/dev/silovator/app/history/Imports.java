package dev.silovator.app.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.silovator.app.concert.Naming;
import dev.silovator.app.user.Users;
import dev.silovator.app.web.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.multipart.MultipartFile;

/** Runs imports, one at a time. */
@Component
class Imports {
  private static final int WAIT_SECONDS = 60;
  private static final int MAX_WAITING = 16;
  private static final ImportReport.Progress IDLE = new ImportReport.Progress(0, 0);

  /** MySQL's lock orders imports across instances; waiting here holds no connection meanwhile. */
  private final Semaphore turn = new Semaphore(1, true);

  private final Map<String, ImportReport.Progress> progress = new ConcurrentHashMap<>();
  private final JdbcClient jdbc;
  private final Users users;
  private final TransactionTemplate transaction;

  Imports(JdbcClient jdbc, Users users, TransactionTemplate transaction) {
    this.jdbc = jdbc;
    this.users = users;
    this.transaction = transaction;
  }

  /** Imports the files as a user, who is created if new. If it throws, nothing has changed. */
  ImportReport run(
      String username, List<MultipartFile> files, @Nullable DateOrder order, boolean dryRun) {
    awaitTurn();
    try {
      History history = new History();
      files.forEach(file ->
          history.read(requireNonNullElse(file.getOriginalFilename(), "upload"), file, order));
      return requireNonNull(
          transaction.execute(status -> {
            if (dryRun) {
              status.setRollbackOnly();
            }
            return write(username, history, dryRun);
          }));
    } finally {
      progress.remove(key(username));
      turn.release();
    }
  }

  ImportReport.Progress progress(String username) {
    return progress.getOrDefault(key(username), IDLE);
  }

  private ImportReport write(String username, History history, boolean dryRun) {
    Naming naming = Naming.lock(jdbc);
    Users.UserData user = users.findOrCreate(username);
    Gigography gigography = new Gigography(jdbc, naming, user.id());
    int done = 0;
    for (Entry entry : history.entries()) {
      gigography.add(entry);
      progress.put(key(username), new ImportReport.Progress(++done, history.entries().size()));
    }
    return new ImportReport(
        user.username(),
        dryRun ? null : user.id(),
        dryRun,
        gigography.found(),
        gigography.added(),
        history.skippedRows(),
        history.skipped(),
        history.notes());
  }

  private void awaitTurn() {
    try {
      if (turn.getQueueLength() < MAX_WAITING && turn.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
    throw new Refusal(
        HttpStatus.TOO_MANY_REQUESTS, "Other imports are running. Try again in a minute.");
  }

  private static String key(String username) {
    return username.toLowerCase(Locale.ROOT);
  }
}
