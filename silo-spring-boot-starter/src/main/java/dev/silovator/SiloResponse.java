package dev.silovator;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that a GET handler's response depends only on the request and the presenters that it
 * reads. The headers and cookies that it reads become its cache key. The response gets an ETag and
 * can be answered with 304, and an anonymous one is served from cached bytes until one of those
 * documents changes. On a class, it covers every handler.
 */
@Documented
@Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface SiloResponse {

  /**
   * Declares that anybody may have the anonymous response. Its bytes and headers are then repeated
   * to requests with no session and no {@code Authorization}, ahead of every filter, provided that
   * the filters set the same headers each time and there is no {@link SiloTenants} bean. That is
   * several times faster, and no security rule, rate limit or request metric sees those requests.
   */
  boolean open() default false;
}
