package dev.silovator.bench.cache;

import dev.silovator.Silo;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Lets the site's controllers call a cached method. The measured routes need only {@code find}. */
record CachedSilo(String name, Function<Long, Object> cached) implements Silo<Long, Object> {
  @Override
  public Optional<Object> find(Long key) {
    return Optional.of(cached.apply(key));
  }

  @Override
  public Map<Long, Object> findAll(Collection<? extends Long> keys) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<Object> generate(Long key) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void remove(Long key) {
    throw new UnsupportedOperationException();
  }
}
