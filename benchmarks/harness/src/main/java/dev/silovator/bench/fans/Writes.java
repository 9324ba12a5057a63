package dev.silovator.bench.fans;

import dev.silovator.SiloPosition;
import dev.silovator.autoconfigure.SiloAutoConfiguration;
import dev.silovator.bench.Contexts;
import dev.silovator.bench.Percentile;
import dev.silovator.bench.Row;
import dev.silovator.bench.Run;
import dev.silovator.bench.Side;
import dev.silovator.bench.Sql;
import dev.silovator.bench.pipeline.Script;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * One insert in a transaction, from an application with the library and from one without. They
 * share a JVM and take short turns, because the disk's speed drifts by more than they differ.
 */
public final class Writes {
  private static final int TURN = 50;
  private static final int WARM_UP = 4;

  private Writes() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    try (ConfigurableApplicationContext with =
            Contexts.start(FanApplication.class, "--silo.publish=false");
        ConfigurableApplicationContext without =
            Contexts.start(
                FanApplication.class,
                "--spring.autoconfigure.exclude="
                    + Run.setting("SPRING_AUTOCONFIGURE_EXCLUDE")
                    + ","
                    + SiloAutoConfiguration.class.getName())) {
      Run.check(hasLibrary(with) && !hasLibrary(without), "The library must be on one side only.");
      Script script = new Script();
      FanApplication ours = with.getBean(FanApplication.class);
      FanApplication peer = without.getBean(FanApplication.class);
      int turns = Run.scaled(100);
      List<Double> ourTimes = new ArrayList<>();
      List<Double> peerTimes = new ArrayList<>();
      for (int turn = -WARM_UP * turns; turn < turns; turn++) {
        if (turn == 0) {
          ourTimes.clear();
          peerTimes.clear();
        }
        ourTimes.add(time(ours, script));
        if (Run.sides().contains(Side.PEER)) {
          peerTimes.add(time(peer, script));
        }
      }
      long rows = Sql.numbers("select count(*) from attendance where user_id < 0").get(0);
      long made = (WARM_UP + 1L) * turns * TURN * Run.sides().size();
      Run.check(rows == made, "%d of %d attendances were committed.", rows, made);
      for (Side side : Run.sides()) {
        side.record(Row.WRITE, Percentile.of(50, side == Side.OURS ? ourTimes : peerTimes));
      }
    }
  }

  private static boolean hasLibrary(ConfigurableApplicationContext application) {
    return application.getBeanNamesForType(SiloPosition.class).length > 0;
  }

  /** Returns the mean milliseconds of one turn's transactions. */
  private static double time(FanApplication application, Script script) {
    long began = System.nanoTime();
    for (int i = 0; i < TURN; i++) {
      Script.Write write = script.next();
      application.attend(write.concert(), write.user());
    }
    return (System.nanoTime() - began) / 1e6 / TURN;
  }
}
