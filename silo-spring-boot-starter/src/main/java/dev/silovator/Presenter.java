package dev.silovator;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a silo. The annotated class or record implements one interface, whose abstract methods
 * are the stored fields. What a document depends on is recorded from the SQL that those methods
 * run.
 *
 * <p>The class has one constructor. A parameter of the type {@link #of()} gets the root, one marked
 * {@link Key} gets the key, a {@link SiloTime} gets the time, a {@link SiloBatch} the keys built
 * with it, and the others get beans. It is instantiated once for each build, on a thread with no
 * caller's identity. Presenters are found in the auto-configuration packages, as entities are.
 *
 * <p>The code that it can reach is scanned at startup. Reading the system clock makes its documents
 * expire. Reading the caller's context fails the start, and so does using another thread, system or
 * cache without {@link #refresh()} or a {@link SiloListener}. See {@link SiloHarmless}.
 */
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface Presenter {

  /** The name of the silo and of its MongoDB collection. */
  String collection();

  /**
   * The root entity; each of its rows has a document. If the {@link Key} is a record other than the
   * entity's id, its first component finds the root. With neither root nor key the silo holds one
   * document, under {@link NoKey#INSTANCE}.
   */
  Class<?> of() default void.class;

  /** A unique attribute of the root that keys the silo in place of its id. */
  String by() default "";

  /** A JPQL condition on the root, which it calls {@code e}. Rows that fail it have no document. */
  String where() default "";

  /**
   * Raise this when the logic changes and the types do not, to keep old and new documents apart.
   */
  int version() default 1;

  /**
   * Builds a document only once somebody has read it, and drops it after {@link #idle()}. Always so
   * where the keys cannot be listed from the root's table.
   */
  boolean onDemand() default false;

  /** How long an on-demand document stays after its last read. */
  String idle() default "1d";

  /** Rebuilds even without a change: a period such as {@code 10m}, or a cron expression in UTC. */
  String refresh() default "";

  /**
   * Rebuilds at most once in this period, however often the rows change. The price is that every
   * reader, the writer too, may get a document that lags by this much more.
   */
  String atMostEvery() default "";

  /**
   * The tables that stored functions and unparsed SQL read. Without it, such a statement depends on
   * every table.
   */
  String[] tables() default {};
}
