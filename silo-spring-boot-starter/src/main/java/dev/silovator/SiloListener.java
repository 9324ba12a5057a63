package dev.silovator;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a bean method that the worker calls after a row of an entity is committed, whoever wrote
 * it. It is for what tracking cannot know; presenters that read only MySQL need none.
 *
 * <p>The method takes a {@link RowChange}. It is called in commit order and at least once, on a
 * thread of its own and on one worker at a time, so it delays neither silos nor other listeners. If
 * it throws, it is called again after a backoff; after five failures the change becomes a dead
 * letter, which the {@code retry} command delivers again. Changes that MySQL does not log row by
 * row, such as {@code TRUNCATE}, do not reach it.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface SiloListener {

  /** The entity whose table is watched. */
  Class<?> of();

  /** The kinds of change to hear of. */
  RowChange.Kind[] on() default {
    RowChange.Kind.CREATE, RowChange.Kind.UPDATE, RowChange.Kind.DELETE
  };
}
