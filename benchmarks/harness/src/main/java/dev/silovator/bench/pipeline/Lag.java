package dev.silovator.bench.pipeline;

import dev.silovator.bench.Pace;
import dev.silovator.bench.Run;
import dev.silovator.bench.pipeline.Pipeline.Document;
import dev.silovator.bench.pipeline.Script.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Times each write from the return of its commit until the store shows it. */
final class Lag {
  private Lag() {}

  private record Commit(Write write, long at) {}

  /** Writes on a fixed schedule, however the pipeline keeps up, and returns milliseconds. */
  static List<Double> measure(Pipeline pipeline, Script script, int writes, int perSecond)
      throws ExecutionException, InterruptedException {
    Queue<Commit> unseen = new ConcurrentLinkedQueue<>();
    FutureTask<Boolean> writer =
        new FutureTask<>(() -> {
          Pace pace = new Pace(perSecond);
          for (int i = 0; i < writes; i++) {
            pace.awaitTurn();
            Write write = script.next();
            pipeline.attend(write.concert(), write.user());
            unseen.add(new Commit(write, System.nanoTime()));
          }
          return true;
        });
    Thread thread = new Thread(writer, "writer");
    thread.setDaemon(true);
    thread.start();

    List<Double> lags = new ArrayList<>();
    while (!writer.isDone() || !unseen.isEmpty()) {
      // One query a millisecond at most, however many writes are awaited.
      Thread.sleep(1);
      List<Commit> awaited = List.copyOf(unseen);
      if (awaited.isEmpty()) {
        continue;
      }
      Map<Long, Document> stored =
          pipeline.read(awaited.stream().map(commit -> commit.write().artist()).toList());
      long now = System.nanoTime();
      for (Commit commit : awaited) {
        if (commit.write().isIn(stored)) {
          unseen.remove(commit);
          lags.add((now - commit.at()) / 1e6);
        }
      }
      Commit oldest = awaited.get(0);
      Run.check(now - oldest.at() < TimeUnit.MINUTES.toNanos(1), "%s never showed.", oldest);
    }
    writer.get();
    return lags;
  }
}
