package dev.silovator.worker.console;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** A request's parameters, from its query or its form. */
record Call(HttpServletRequest request) {

  @Nullable String optional(String name) {
    String value = request.getParameter(name);
    return value == null || value.isEmpty() ? null : value;
  }

  String text(String name) {
    String value = request.getParameter(name);
    if (value == null) {
      throw new Refusal(400, "The parameter " + name + " is missing.");
    }
    return value;
  }

  boolean flag(String name) {
    String value = requireNonNullElse(optional(name), "false");
    if (!value.equals("true") && !value.equals("false")) {
      throw new Refusal(400, name + " is " + value + "; use true or false.");
    }
    return value.equals("true");
  }

  /** Returns 0 for a parameter that is absent. */
  long number(String name, long most) {
    String value = requireNonNullElse(optional(name), "0");
    if (!value.matches("\\d{1,18}") || Long.parseLong(value) > most) {
      throw new Refusal(
          400, name + " is " + value + "; use a whole number from 0 to " + most + ".");
    }
    return Long.parseLong(value);
  }
}
