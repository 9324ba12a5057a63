package dev.silovator.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.SocketException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.transaction.TransactionSystemException;

class ErrorResponsesTest {
  @Test
  void lostConnectionIsUnavailable() {
    Exception failure =
        new TransactionSystemException(
            "Could not roll back",
            new SQLException("Link failure", "08S01", new SocketException("Timeout")));

    assertThat(Problems.of(failure, "PUT").getStatus()).isEqualTo(503);
  }

  @Test
  void failedReadIsUnavailableAndNeverAConflict() {
    Exception lockTimeout = new CannotAcquireLockException("Lock wait timeout exceeded");
    Exception missingTable =
        new BadSqlGrammarException(
            "query", "select 1", new SQLException("No table", "42S02", 1146));

    assertThat(Problems.of(lockTimeout, "GET").getStatus()).isEqualTo(503);
    assertThat(Problems.of(missingTable, "GET").getStatus()).isEqualTo(503);
    assertThat(Problems.of(lockTimeout, "PUT").getStatus()).isEqualTo(409);
  }

  @Test
  void aCommitWhoseConnectionWasResetIsNotAnsweredAsASuccess() {
    MockHttpServletRequest request = new MockHttpServletRequest("PUT", "/api/artists/1");
    Exception failure =
        new TransactionSystemException("Could not commit", new SocketException("Connection reset"));

    Object answer =
        new ErrorResponses(new Pages(request, null))
            .fromHandler(failure, request, new MockHttpServletResponse());

    assertThat(answer)
        .isInstanceOfSatisfying(
            ResponseEntity.class,
            entity -> assertThat(entity.getStatusCode().is5xxServerError()).isTrue());
  }
}
