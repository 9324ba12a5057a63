package dev.silovator.web;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** A response that says when its body is about to begin, which is the last moment for headers. */
abstract class BodyWatcher extends HttpServletResponseWrapper {

  BodyWatcher(HttpServletResponse response) {
    super(response);
  }

  /** Called once or more before anything that may commit. Returns where the body goes. */
  abstract ServletResponse beforeBody();

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    return beforeBody().getOutputStream();
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    return beforeBody().getWriter();
  }

  @Override
  public void flushBuffer() throws IOException {
    beforeBody().flushBuffer();
  }

  @Override
  public void sendRedirect(String location) throws IOException {
    beforeBody();
    super.sendRedirect(location);
  }

  @Override
  public void sendRedirect(String location, int status, boolean clearBuffer) throws IOException {
    beforeBody();
    super.sendRedirect(location, status, clearBuffer);
  }

  @Override
  public void sendError(int status) throws IOException {
    setStatus(status);
    beforeBody();
    super.sendError(status);
  }

  @Override
  public void sendError(int status, @Nullable String message) throws IOException {
    setStatus(status);
    beforeBody();
    super.sendError(status, message);
  }
}
