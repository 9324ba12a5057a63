package dev.silovator.definition;

import static java.util.Objects.requireNonNull;

import dev.silovator.Presenter;
import dev.silovator.settings.Misconfigured;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.env.Environment;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

/** The silos that this process knows. */
public final class Definitions {
  private final Map<String, Definition> byName = new TreeMap<>();

  Definitions(List<Class<?>> presenters, boolean multiTenant) {
    presenters.forEach(presenter -> add(Definition.of(presenter, multiTenant)));
  }

  /** Finds the presenters in some packages. */
  public static Definitions scan(
      Collection<String> packages,
      Environment environment,
      @Nullable ClassLoader loader,
      boolean multiTenant) {
    ClassPathScanningCandidateComponentProvider scanner =
        new ClassPathScanningCandidateComponentProvider(false, environment);
    scanner.setResourceLoader(new DefaultResourceLoader(loader));
    scanner.addIncludeFilter(new AnnotationTypeFilter(Presenter.class));
    return new Definitions(
        packages.stream()
            .flatMap(each -> scanner.findCandidateComponents(each).stream())
            .map(found -> requireNonNull(found.getBeanClassName()))
            .distinct()
            .<Class<?>>map(name -> ClassUtils.resolveClassName(name, loader))
            .toList(),
        multiTenant);
  }

  private void add(Definition definition) {
    Definition other = byName.put(definition.name(), definition);
    if (other != null) {
      throw new Misconfigured(
          other.type().getName()
              + " and "
              + definition.type().getName()
              + " both name the silo "
              + definition.name()
              + "; give each its own collection.");
    }
  }

  public List<Definition> all() {
    return List.copyOf(byName.values());
  }

  public @Nullable Definition find(String name) {
    return byName.get(name);
  }

  /**
   * Throws {@link IllegalArgumentException}, naming the silos that exist, if there is no such silo.
   */
  public Definition get(String name) {
    Definition definition = find(name);
    if (definition == null) {
      throw new IllegalArgumentException(
          "There is no silo "
              + name
              + ". The silos are: "
              + String.join(", ", byName.keySet())
              + ".");
    }
    return definition;
  }

  public List<String> versionedNames() {
    return byName.values().stream().map(Definition::versionedName).toList();
  }
}
