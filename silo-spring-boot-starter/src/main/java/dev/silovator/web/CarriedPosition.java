package dev.silovator.web;

import dev.silovator.read.Callers;
import java.util.concurrent.Callable;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.async.CallableProcessingInterceptor;

/** Takes a request's position to the thread that runs its {@link Callable}. */
final class CarriedPosition implements CallableProcessingInterceptor {
  private final Callers callers;
  private final long position;

  CarriedPosition(Callers callers, long position) {
    this.callers = callers;
    this.position = position;
  }

  @Override
  public <T> void preProcess(NativeWebRequest request, Callable<T> task) {
    callers.readAtLeast(position);
  }
}
