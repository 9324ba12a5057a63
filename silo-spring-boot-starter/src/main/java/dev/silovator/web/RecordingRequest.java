package dev.silovator.web;

import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * Reports each read to an {@link InputRecorder}. It wraps the container's request directly, so that
 * it also sees what later wrappers read. Listing headers or cookies records their names only; a
 * value is recorded when it is read.
 */
final class RecordingRequest extends HttpServletRequestWrapper {
  private final InputRecorder recorder;

  RecordingRequest(InputRecorder recorder) {
    super(recorder.getRequest());
    this.recorder = recorder;
  }

  @Override
  public @Nullable String getHeader(String name) {
    recorder.recordHeader(name);
    return super.getHeader(name);
  }

  @Override
  public Enumeration<String> getHeaders(String name) {
    recorder.recordHeader(name);
    return super.getHeaders(name);
  }

  @Override
  public int getIntHeader(String name) {
    recorder.recordHeader(name);
    return super.getIntHeader(name);
  }

  @Override
  public long getDateHeader(String name) {
    recorder.recordHeader(name);
    return super.getDateHeader(name);
  }

  @Override
  public Enumeration<String> getHeaderNames() {
    recordUnlessDiagnostic(Input.HEADER_NAMES);
    return super.getHeaderNames();
  }

  @Override
  public @Nullable String getContentType() {
    recorder.recordHeader(HttpHeaders.CONTENT_TYPE);
    return super.getContentType();
  }

  @Override
  public Locale getLocale() {
    recorder.recordHeader(HttpHeaders.ACCEPT_LANGUAGE);
    return super.getLocale();
  }

  @Override
  public Enumeration<Locale> getLocales() {
    recorder.recordHeader(HttpHeaders.ACCEPT_LANGUAGE);
    return super.getLocales();
  }

  @Override
  public Cookie @Nullable [] getCookies() {
    recorder.recordInput(Input.COOKIE_NAMES);
    Cookie[] cookies = super.getCookies();
    return cookies == null || !recorder.isRecording()
        ? cookies
        : Arrays.stream(cookies)
            .map(cookie -> new RecordingCookie(cookie, recorder))
            .toArray(Cookie[]::new);
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    Object value = super.getAttribute(name);
    recorder.recordAttribute(name, value);
    return value;
  }

  @Override
  public String getRemoteAddr() {
    recordUnlessDiagnostic(Input.CLIENT_ADDRESS);
    return super.getRemoteAddr();
  }

  @Override
  public String getRemoteHost() {
    recordUnlessDiagnostic(Input.CLIENT_ADDRESS);
    return super.getRemoteHost();
  }

  @Override
  public String getRequestId() {
    recorder.recordPerRequestValue();
    return super.getRequestId();
  }

  @Override
  public ServletInputStream getInputStream() throws IOException {
    recorder.recordPerRequestValue();
    return super.getInputStream();
  }

  @Override
  public BufferedReader getReader() throws IOException {
    recorder.recordPerRequestValue();
    return super.getReader();
  }

  private void recordUnlessDiagnostic(Input input) {
    if (recorder.isRecording() && !CallSites.isDiagnostic()) {
      recorder.recordInput(input);
    }
  }

  private static final class RecordingCookie extends Cookie {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable InputRecorder recorder;

    RecordingCookie(Cookie cookie, InputRecorder recorder) {
      super(cookie.getName(), cookie.getValue());
      this.recorder = recorder;
    }

    @Override
    public String getValue() {
      if (recorder != null) {
        recorder.recordInput(new Input(Input.Kind.COOKIE, getName()));
      }
      return super.getValue();
    }
  }
}
