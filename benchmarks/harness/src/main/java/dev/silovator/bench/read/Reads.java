package dev.silovator.bench.read;

import dev.silovator.bench.Row;
import dev.silovator.bench.Run;
import dev.silovator.bench.Side;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.springframework.util.StringUtils;

/** Runs the named read benchmarks. The sides take turns, each time in a new JVM. */
public final class Reads {

  private Reads() {}

  public static void main(String[] names) throws IOException, RunnerException {
    for (String name : names) {
      Row row = Row.of(name);
      // The sides of read-store are closer than two JVMs of one side can be.
      int forks = row == Row.READ_STORE ? 5 : 2;
      for (int fork = 0; fork < forks; fork++) {
        for (Side side : Run.sides()) {
          measure(row, side);
        }
      }
    }
  }

  private static void measure(Row row, Side side) throws IOException, RunnerException {
    String method = side.label() + StringUtils.capitalize(row.label().substring("read-".length()));
    String flags = side == Side.OURS ? Run.setting("BENCH_JVM_OPTS") : "";
    Runner runner =
        new Runner(
            new OptionsBuilder()
                .include(Pattern.quote(ReadBenchmarks.class.getName() + "." + method))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .forks(1)
                .jvmArgsAppend(StringUtils.tokenizeToStringArray(flags, " "))
                // A network client takes longer to compile than a lookup in memory.
                .warmupIterations(row == Row.READ_HOT ? 3 : 7)
                .warmupTime(TimeValue.milliseconds(Run.scaled(1000)))
                .measurementIterations(3)
                .measurementTime(TimeValue.milliseconds(Run.scaled(1000)))
                .shouldFailOnError(true)
                .output(Run.setting("BENCH_LOGS") + "/jmh-" + method + ".log")
                .build());
    for (IterationResult iteration :
        runner.runSingle().getAggregatedResult().getIterationResults()) {
      side.record(row, iteration.getPrimaryResult().getScore());
    }
  }
}
