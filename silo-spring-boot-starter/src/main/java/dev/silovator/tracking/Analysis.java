package dev.silovator.tracking;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.silovator.schema.Schema;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** One template, read once, with its plan for each set of slots that has proved unusable. */
final class Analysis {
  private static final int MAX_PLANS = 32;

  /** The literals of the views that it uses, which follow the statement's own slots. */
  final List<Slot> viewSlots;

  private final Function<Set<Integer>, Plan> planner;
  private final Cache<Set<Integer>, Plan> fallbacks =
      Caffeine.newBuilder().maximumSize(MAX_PLANS).build();
  private final Plan best;

  private Analysis(List<Slot> viewSlots, Function<Set<Integer>, Plan> planner) {
    this.viewSlots = viewSlots;
    this.planner = planner;
    this.best = planner.apply(Set.of());
  }

  static Analysis fixed(Plan plan) {
    return new Analysis(List.of(), unusable -> plan);
  }

  static Analysis unreadable(Planner planner, Mentions mentions, Throwable cause) {
    String reason =
        cause instanceof Unreadable
            ? cause.getMessage()
            : "analysing it failed with " + cause.getClass().getSimpleName();
    return fixed(
        planner
            .untracked(mentions.untracked)
            .blind(mentions.relations, "a statement is not understood (" + reason + ")")
            .plan());
  }

  static Analysis of(
      Schema schema, Template template, Mentions mentions, Supplier<Planner> planners) {
    Reading reading = new Reading(schema, template.slots());
    Set<String> routines = mentions.routines;
    Set<String> untracked = mentions.untracked;
    try {
      List<Block> arms = new QueryReader(reading).text(template.text(), 0).arms();
      reading.orderMatters |= arms.size() > 1 || !Ordering.isTotal(arms.get(0));
      return new Analysis(
          List.copyOf(reading.slots.subList(template.slots().size(), reading.slots.size())),
          unusable -> {
            Planner planner = planners.get().bind(reading, unusable);
            return routines.isEmpty()
                ? planner.plan()
                : planner
                    .untracked(untracked)
                    .blind(Set.of(), "a statement calls " + String.join("() and ", routines) + "()")
                    .plan();
          });
    } catch (RuntimeException | StackOverflowError e) {
      return unreadable(planners.get().untracked(reading.untracked), mentions, e);
    }
  }

  Plan plan(Set<Integer> unusableSlots) {
    return unusableSlots.isEmpty() ? best : fallbacks.get(Set.copyOf(unusableSlots), planner);
  }
}
