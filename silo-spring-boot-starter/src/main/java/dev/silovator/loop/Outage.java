package dev.silovator.loop;

import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoTimeoutException;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.ShutdownSignalException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.RecoverableDataAccessException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.util.StringUtils;

/** Logs the start of a failure once and its end once, and remembers it for health and status. */
public final class Outage implements ProblemSource {
  private static final Logger log = LoggerFactory.getLogger(Outage.class);

  private final String subject;
  private final AtomicReference<@Nullable String> problem = new AtomicReference<>();

  public Outage(String subject) {
    this.subject = subject;
  }

  /** Returns the innermost message, which is the one that names the cause. */
  public static String describe(Throwable failure) {
    Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
    String message = cause.getMessage();
    return cause.getClass().getSimpleName()
        + (message == null ? "" : ": " + StringUtils.truncate(message, 500));
  }

  /** Returns whether MySQL could not answer, as against refusing a statement. */
  public static boolean ofMySql(RuntimeException failure) {
    return failure instanceof DataAccessResourceFailureException
        || failure instanceof TransientDataAccessException
        || failure instanceof RecoverableDataAccessException;
  }

  public void began(Throwable failure) {
    began(server(failure) + describe(failure) + findRemedy(failure));
    log.debug("{} failed", subject, failure);
  }

  /** Records a failure or stall. {@code description} names its cause and its remedy. */
  public void began(String description) {
    if (problem.getAndSet(description) == null) {
      log.warn("{} is interrupted and will keep trying: {}", subject, description);
    }
  }

  public void ended() {
    if (problem.get() != null && problem.getAndSet(null) != null) {
      log.info("{} works again.", subject);
    }
  }

  @Override
  public Map<String, String> getProblems() {
    String description = problem.get();
    return description == null ? Map.of() : Map.of(subject, description);
  }

  /** Returns what is wrong now, or null. */
  public @Nullable String problem() {
    return problem.get();
  }

  private static String findRemedy(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof AuthenticationFailureException
          || cause instanceof MongoSecurityException
          || (cause instanceof SQLException sql && "28000".equals(sql.getSQLState()))) {
        return " (correct the account or its password; `doctor` checks them)";
      }
      if (cause instanceof SocketException
          || cause instanceof SocketTimeoutException
          || cause instanceof UnknownHostException
          || cause instanceof MongoTimeoutException) {
        return " (start the server, or correct its address; `doctor` checks both)";
      }
    }
    return "";
  }

  /** A socket's failure says only that it timed out or was refused. */
  private static String server(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof MongoException) {
        return "MongoDB: ";
      }
      if (cause instanceof SQLException) {
        return "MySQL: ";
      }
      if (cause instanceof ShutdownSignalException) {
        return "RabbitMQ: ";
      }
    }
    return "";
  }
}
