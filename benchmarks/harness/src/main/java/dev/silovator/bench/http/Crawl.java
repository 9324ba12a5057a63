package dev.silovator.bench.http;

import dev.silovator.bench.Run;
import dev.silovator.bench.Web;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;

/** Visits every artist's page once, which leaves a cache as complete as the silos are. */
public final class Crawl {
  private Crawl() {}

  public static void main(String[] arguments) throws ExecutionException, InterruptedException {
    Web site = new Web(arguments[0]);
    ExecutorService visitors = Executors.newFixedThreadPool(4);
    try {
      for (Future<Integer> visit :
          visitors.invokeAll(
              LongStream.rangeClosed(1, Run.artists())
                  .<Callable<Integer>>mapToObj(
                      artist -> () -> site.get(Route.PAGE.path(artist)).statusCode())
                  .toList())) {
        visit.get();
      }
    } finally {
      visitors.shutdown();
    }
  }
}
