package dev.silovator.read;

import dev.silovator.Silo;
import dev.silovator.build.Model;
import dev.silovator.definition.Definition;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;

/** A silo with nothing stored: each read is computed on the caller's thread. */
public final class ModelSilo implements Silo<Object, Object> {
  private final Definition definition;
  private final Model model;

  public ModelSilo(Definition definition, Model model) {
    this.definition = definition;
    this.model = model;
  }

  @Override
  public Optional<Object> find(Object key) {
    return model.inline(definition, key);
  }

  @Override
  public Map<Object, Object> findAll(Collection<?> keys) {
    Map<Object, Object> found = new LinkedHashMap<>();
    new LinkedHashSet<>(keys)
        .forEach(key -> find(key).ifPresent(presenter -> found.put(key, presenter)));
    return Collections.unmodifiableMap(found);
  }

  @Override
  public Optional<Object> generate(Object key) {
    return find(key);
  }

  @Override
  public void remove(Object key) {}

  @Override
  public String name() {
    return definition.name();
  }
}
