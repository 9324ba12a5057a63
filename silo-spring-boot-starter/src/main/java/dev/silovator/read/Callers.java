package dev.silovator.read;

import dev.silovator.SiloPosition;
import dev.silovator.SiloRequest;
import dev.silovator.SiloSource;
import dev.silovator.SiloUnavailableException;
import dev.silovator.build.ModelUnavailableException;
import dev.silovator.mysql.WriteObserver;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each thread's {@link Caller}, and the two beans through which an application reaches its own. */
public final class Callers implements SiloPosition, SiloRequest {
  private final ThreadLocal<Caller> callers;
  private final Positions positions;

  public Callers(WriteObserver observer, Positions positions) {
    this.callers = ThreadLocal.withInitial(() -> new Caller(observer.ofThisThread(), positions));
    this.positions = positions;
  }

  Caller get() {
    return callers.get();
  }

  /** Starts a request on this thread, which must close it. */
  public Request beginRequest() {
    Caller caller = get();
    Request request = new Request(caller);
    caller.request = request;
    return request;
  }

  /** Returns this thread's request, or null. */
  public @Nullable Request request() {
    return get().request;
  }

  @Override
  public long current() {
    try {
      return positions.after(System.nanoTime());
    } catch (ModelUnavailableException e) {
      throw new SiloUnavailableException("Could not read the position. " + e.getMessage(), e);
    }
  }

  @Override
  public void readAtLeast(long position) {
    get().raiseFloor(position);
  }

  @Override
  public Optional<SiloSource> source() {
    return Optional.ofNullable(request()).map(Request::shown).flatMap(SiloRequest::source);
  }

  @Override
  public Duration elapsed() {
    return Optional.ofNullable(request())
        .map(Request::shown)
        .map(SiloRequest::elapsed)
        .orElse(Duration.ZERO);
  }
}
