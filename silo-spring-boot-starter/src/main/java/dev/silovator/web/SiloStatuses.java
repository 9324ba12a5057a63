package dev.silovator.web;

import dev.silovator.NoSuchRootException;
import dev.silovator.SiloUnavailableException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.support.DefaultHandlerExceptionResolver;

/**
 * Answers 404 for a missing root and 503 for a silo that cannot answer, unless the application
 * does.
 */
public final class SiloStatuses implements HandlerExceptionResolver, WebMvcConfigurer {

  /**
   * Goes ahead of Spring's last resolver, which takes a connection to MySQL that was reset for a
   * client that has left, and answers 200 with no body.
   */
  @Override
  public void extendHandlerExceptionResolvers(List<HandlerExceptionResolver> resolvers) {
    resolvers.add(
        (int)
            resolvers.stream()
                .takeWhile(each -> !(each instanceof DefaultHandlerExceptionResolver))
                .count(),
        this);
  }

  @Override
  public @Nullable ModelAndView resolveException(
      HttpServletRequest request,
      HttpServletResponse response,
      @Nullable Object handler,
      Exception failure) {
    if (!(failure instanceof NoSuchRootException || failure instanceof SiloUnavailableException)
        || response.isCommitted()) {
      return null;
    }
    try {
      response.sendError(
          failure instanceof NoSuchRootException
              ? HttpServletResponse.SC_NOT_FOUND
              : HttpServletResponse.SC_SERVICE_UNAVAILABLE);
    } catch (IOException e) {
      return null;
    }
    return new ModelAndView();
  }
}
