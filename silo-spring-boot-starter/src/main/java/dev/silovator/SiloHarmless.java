package dev.silovator;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that a method, or every method of a class, reads nothing that can make a document stale.
 * The startup scan of presenters does not enter it, so its use of the system clock, the caller's
 * context, threads, files or other systems neither expires a document nor fails the start. Its SQL
 * on the build's thread is tracked as usual.
 */
@Documented
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
@Retention(RetentionPolicy.RUNTIME)
public @interface SiloHarmless {

  /**
   * Limits the declaration to these calls, at any depth below the annotated code, for code that you
   * cannot annotate. Each is a simple or qualified class name with an optional method name, such as
   * {@code "GeoDatabase"} or {@code "java.nio.file.Files.readString"}.
   */
  String[] calls() default {};
}
