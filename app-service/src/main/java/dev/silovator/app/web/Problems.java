package dev.silovator.app.web;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import dev.silovator.NoSuchRootException;
import dev.silovator.SiloUnavailableException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.validation.BindingResult;
import org.springframework.validation.FieldError;
import org.springframework.web.ErrorResponse;
import org.springframework.web.multipart.MaxUploadSizeExceededException;
import org.springframework.web.multipart.MultipartException;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DatabindException;

/** Says, for each failure, which status it deserves and what to tell the caller. */
final class Problems {
  private static final Logger log = LoggerFactory.getLogger(Problems.class);
  private static final String TOO_LARGE =
      "The request is too large. The limits are 512 KB for a form, and 20 MB and 200 files for an upload.";

  private Problems() {}

  /**
   * Returns the problem for {@code failure}. A GET or HEAD saves nothing, so it never conflicts.
   */
  static ProblemDetail of(Throwable failure, String method) {
    boolean readOnly = method.equals("GET") || method.equals("HEAD");
    boolean conflict =
        failure instanceof ConcurrencyFailureException
            || failure instanceof DataIntegrityViolationException;
    if (failure instanceof Refusal refusal) {
      return problem(refusal.status(), refusal.reason());
    }
    if (failure instanceof NoSuchRootException || failure instanceof NoResourceFoundException) {
      return problem(HttpStatus.NOT_FOUND, "There is nothing at this address.");
    }
    if (failure instanceof SiloUnavailableException
        || failure instanceof CannotCreateTransactionException
        || failure instanceof DataAccessResourceFailureException
        || isConnectionFailure(failure)
        || (readOnly && (conflict || isTableUnavailable(failure)))) {
      log.warn("Answering 503: {}", failure.getMessage());
      return problem(
          HttpStatus.SERVICE_UNAVAILABLE,
          "The database did not answer in time. Try again shortly.");
    }
    if (conflict) {
      return problem(
          HttpStatus.CONFLICT,
          "This clashed with another change, so nothing was saved. Try again.");
    }
    return ofBadRequest(failure)
        .orElseGet(() -> {
          log.error("A request failed", failure);
          return problem(
              HttpStatus.INTERNAL_SERVER_ERROR, "The site failed; its log has the cause.");
        });
  }

  /** SQLSTATE class 08 is a connection exception, whichever exception wraps it. */
  private static boolean isConnectionFailure(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(cause ->
            cause instanceof SQLTimeoutException
                || (cause instanceof SQLException sql
                    && String.valueOf(sql.getSQLState()).startsWith("08")));
  }

  /** A restore drops, recreates and locks each table in turn. */
  private static boolean isTableUnavailable(Throwable failure) {
    return NestedExceptionUtils.getMostSpecificCause(failure) instanceof SQLException cause
        && switch (cause.getErrorCode()) {
          case MysqlErrorNumbers.ER_NO_SUCH_TABLE,
              MysqlErrorNumbers.ER_TABLE_DEF_CHANGED,
              MysqlErrorNumbers.ER_LOCK_WAIT_TIMEOUT ->
              true;
          default -> false;
        };
  }

  static String complaint(FieldError error) {
    return error.isBindingFailure() ? "cannot be read" : String.valueOf(error.getDefaultMessage());
  }

  private static Optional<ProblemDetail> ofBadRequest(Throwable failure) {
    if (failure instanceof MaxUploadSizeExceededException
        || (failure instanceof InvalidParameterException invalid
            && invalid.getErrorCode() == HttpStatus.CONTENT_TOO_LARGE.value())) {
      return Optional.of(problem(HttpStatus.CONTENT_TOO_LARGE, TOO_LARGE));
    }
    if (failure instanceof BindingResult binding) {
      return invalid(
          binding.getFieldErrors().stream()
              .map(error -> error.getField() + " " + complaint(error))
              .sorted()
              .limit(10)
              .collect(Collectors.joining("; ", "", ".")));
    }
    if (failure instanceof HttpMessageNotReadableException) {
      return invalid(unreadable(failure.getCause()));
    }
    if (failure instanceof TypeMismatchException mismatch) {
      return invalid("The value of " + mismatch.getPropertyName() + " cannot be read.");
    }
    if (failure instanceof MultipartException || failure instanceof InvalidParameterException) {
      return invalid("The form cannot be read: " + failure.getMessage());
    }
    return failure instanceof ErrorResponse response
        ? Optional.of(response.getBody())
        : Optional.empty();
  }

  private static String unreadable(@Nullable Throwable cause) {
    if (cause instanceof DatabindException mapping && !mapping.getPath().isEmpty()) {
      return mapping.getPath().get(0).getPropertyName()
          + " has a value of the wrong type or format.";
    }
    if (cause instanceof JacksonException syntax && !(cause instanceof DatabindException)) {
      return "The body is not valid JSON: " + syntax.getOriginalMessage();
    }
    return "The body must be one JSON object.";
  }

  private static Optional<ProblemDetail> invalid(String detail) {
    return Optional.of(problem(HttpStatus.BAD_REQUEST, detail));
  }

  private static ProblemDetail problem(HttpStatus status, String detail) {
    return ProblemDetail.forStatusAndDetail(status, detail);
  }
}
