package dev.silovator.faults;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.bson.Document;

/** Three writers, and a reader for each app, all of which report to the history. */
final class Traffic implements AutoCloseable {
  final List<Writer> writers = new ArrayList<>();
  final Queue<Throwable> crashes = new ConcurrentLinkedQueue<>();
  private final History history;
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(5);
  private final ReadWriteLock writing = new ReentrantReadWriteLock();
  private final ReadWriteLock reading = new ReentrantReadWriteLock();

  private interface Request {
    void send() throws InterruptedException;
  }

  Traffic(Site site, History history, long seed) {
    this.history = history;
    site.sql.execute(
        """
        insert into venue (id, name) values (1, 'The Hall');
        insert into artist (id, name) values (1, 'Probe');
        create table ballast (id int primary key, n bigint not null, padding char(100), key (n));
        insert into ballast
          with recursive s (i) as (select 0 union all select i + 1 from s where i < 99)
          select 100 * a.i + b.i, 0, repeat('x', 100) from s a, s b\
        """);
    for (int number = 0; number < 3; number++) {
      writers.add(new Writer(number, site, this, history, seed));
    }
    writers.forEach(writer -> repeat(writing, 300, writer::write));
    for (Service app : site.apps) {
      Random random = new Random(seed + app.name().hashCode());
      repeat(
          reading,
          50,
          () ->
              read(
                  app,
                  writers.get(random.nextInt(writers.size())).first
                      + random.nextInt(Writer.ARTISTS),
                  null));
    }
  }

  /** Reads an artist's attendance, with the position of a write if one is given. */
  void read(Service app, long artist, String position) throws InterruptedException {
    String path = "/api/artists/" + artist + "/attendance";
    String[] headers = position == null ? new String[0] : new String[] {"Silo-Position", position};
    Instant began = Instant.now();
    try {
      HttpResponse<String> response = app.send("GET", path, "", headers);
      if (response.statusCode() != 200 && response.statusCode() != 404) {
        history.failed(app.name() + " GET " + path + ": " + response.body());
        return;
      }
      history.read(
          new History.Read(
              app.name(),
              artist,
              response.statusCode() == 404
                  ? Truth.NO_ARTIST
                  : Truth.spell(Document.parse(response.body())),
              response.headers().firstValue("Silo-Source").orElse("nowhere"),
              position != null,
              began,
              Instant.now()));
    } catch (IOException e) {
      history.failed(app.name() + " GET " + path + ": " + e);
    }
  }

  <T> T withoutWrites(Callable<T> action) throws Exception {
    return holding(writing.writeLock(), action);
  }

  /** Reads stop too, since a reader would store the document that a dead pipeline had not. */
  <T> T atRest(Callable<T> action) throws Exception {
    return withoutWrites(() -> holding(reading.writeLock(), action));
  }

  void writeLarge() {
    writing.readLock().lock();
    try {
      writers.get(0).writeLarge();
    } finally {
      writing.readLock().unlock();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private void repeat(ReadWriteLock gate, long millis, Request request) {
    var _ =
        threads.scheduleWithFixedDelay(
            () -> {
              gate.readLock().lock();
              try {
                request.send();
              } catch (InterruptedException | RuntimeException e) {
                crashes.add(e);
              } finally {
                gate.readLock().unlock();
              }
            },
            0,
            millis,
            TimeUnit.MILLISECONDS);
  }

  private static <T> T holding(Lock lock, Callable<T> action) throws Exception {
    lock.lock();
    try {
      return action.call();
    } finally {
      lock.unlock();
    }
  }
}
