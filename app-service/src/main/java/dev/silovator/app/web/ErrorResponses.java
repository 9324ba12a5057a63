package dev.silovator.app.web;

import dev.silovator.NoSuchRootException;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.servlet.ModelAndView;

/** Answers every failure: with an RFC 9457 problem under /api, and with a page elsewhere. */
@Hidden
@Controller
@ControllerAdvice
class ErrorResponses implements ErrorController {
  private final Pages pages;

  ErrorResponses(Pages pages) {
    this.pages = pages;
  }

  @ExceptionHandler
  @Nullable Object fromHandler(
      Exception failure, HttpServletRequest request, HttpServletResponse response) {
    // Not DisconnectedClientHelper: it cannot tell a client that has left from a lost database.
    if (response.isCommitted() || failure instanceof AsyncRequestNotUsableException) {
      return null;
    }
    if (failure instanceof ErrorResponse known) {
      known.getHeaders().toSingleValueMap().forEach(response::setHeader);
    }
    return answer(Problems.of(failure, request.getMethod()), request.getRequestURI());
  }

  /** The container comes here for what failed or was refused in a filter. */
  @RequestMapping("/error")
  Object fromFilter(HttpServletRequest request) {
    if (!(request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer status)) {
      throw new NoSuchRootException("No error led here");
    }
    ProblemDetail problem =
        request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) instanceof Throwable failure
            ? Problems.of(failure, getOriginalMethod(request))
            : ProblemDetail.forStatusAndDetail(HttpStatusCode.valueOf(status), reason(request));
    return answer(problem, (String) request.getAttribute(RequestDispatcher.ERROR_REQUEST_URI));
  }

  /** The container dispatches to the error page with GET. */
  private static String getOriginalMethod(HttpServletRequest request) {
    return request.getAttribute(RequestDispatcher.ERROR_METHOD) instanceof String method
        ? method
        : request.getMethod();
  }

  /** Spring Security's firewall refuses an address without saying why. */
  private static String reason(HttpServletRequest request) {
    return request.getAttribute(RequestDispatcher.ERROR_MESSAGE) instanceof String message
            && !message.isEmpty()
        ? message
        : "The request's method, address or headers are malformed.";
  }

  private Object answer(ProblemDetail problem, String path) {
    if (ApiPaths.includes(path)) {
      problem.setInstance(URI.create(path));
      return ResponseEntity.status(problem.getStatus())
          .contentType(MediaType.APPLICATION_PROBLEM_JSON)
          .body(problem);
    }
    ModelAndView page = pages.show("problem", Map.of("problem", problem));
    page.setStatus(HttpStatusCode.valueOf(problem.getStatus()));
    return page;
  }
}
