package dev.silovator.web;

import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.ContentCachingResponseWrapper;

/** Holds back a body if that is wanted when it begins, and lets every other stream through. */
final class Buffering extends BodyWatcher {
  private final BooleanSupplier wanted;
  private @Nullable ServletResponse target;
  private @Nullable ContentCachingResponseWrapper buffer;

  /** Gathered first, since the buffer's writer would encode each piece of a template by itself. */
  private final CharArrayWriter text = new CharArrayWriter(0);

  private @Nullable PrintWriter encoder;
  private @Nullable PrintWriter gatherer;
  private @Nullable Locale explicitLocale;

  Buffering(HttpServletResponse response, BooleanSupplier wanted) {
    super(response);
    this.wanted = wanted;
  }

  /** Returns the body that was held back, once the handler is done, or null. */
  @Nullable ContentCachingResponseWrapper held() {
    if (encoder != null) {
      encoder.write(text.toString());
      text.reset();
    }
    return buffer;
  }

  /** Returns the locale that was set, whose header the container adds only at commit, or null. */
  @Nullable Locale getExplicitLocale() {
    return explicitLocale;
  }

  @Override
  public void setLocale(@Nullable Locale locale) {
    super.setLocale(locale);
    explicitLocale = locale;
  }

  @Override
  ServletResponse beforeBody() {
    if (target == null) {
      if (wanted.getAsBoolean()) {
        buffer = new ContentCachingResponseWrapper((HttpServletResponse) getResponse());
      }
      target = buffer != null ? buffer : getResponse();
    }
    return target;
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    if (gatherer == null) {
      PrintWriter writer = super.getWriter();
      if (buffer == null) {
        return writer;
      }
      encoder = writer;
      gatherer = new PrintWriter(text);
    }
    return gatherer;
  }

  @Override
  public void reset() {
    super.reset();
    explicitLocale = null;
    discardBuffered();
  }

  @Override
  public void resetBuffer() {
    super.resetBuffer();
    discardBuffered();
  }

  private void discardBuffered() {
    text.reset();
    if (buffer != null) {
      buffer.resetBuffer();
    }
  }
}
