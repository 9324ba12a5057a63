package dev.silovator.app.web;

import static java.util.Objects.requireNonNull;

import org.springframework.http.HttpStatus;

/** Stops a request that cannot be granted, with a message for the person who made it. */
public class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final HttpStatus status;

  public Refusal(HttpStatus status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  public static Refusal invalid(String message) {
    return new Refusal(HttpStatus.BAD_REQUEST, message);
  }

  public static Refusal forbidden(String message) {
    return new Refusal(HttpStatus.FORBIDDEN, message);
  }

  public static Refusal missing(String kind, long id) {
    return new Refusal(HttpStatus.NOT_FOUND, "There is no " + kind + " " + id + ".");
  }

  public static Refusal conflict(String message) {
    return new Refusal(HttpStatus.CONFLICT, message);
  }

  public HttpStatus status() {
    return status;
  }

  public String reason() {
    return requireNonNull(getMessage());
  }
}
