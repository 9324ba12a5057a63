package dev.silovator.scan;

import dev.silovator.SiloHarmless;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotatedElementUtils;

/**
 * Evaluates {@link SiloHarmless}. Each method returns the calls that are exempt inside the element,
 * or null if the element is exempt as a whole.
 */
final class Exemptions {
  private final Map<AnnotatedElement, Optional<SiloHarmless>> annotations = new HashMap<>();

  @Nullable Set<String> findForMethod(Executable method, CallSite site) {
    if (site.isExempt(method.getDeclaringClass(), ApplicationCode.getName(method))) {
      return null;
    }
    Set<String> inherited = findForClass(method.getDeclaringClass(), site.exemptions());
    return inherited == null ? null : addAnnotation(method, inherited);
  }

  @Nullable Set<String> findForClass(Class<?> type, Set<String> inherited) {
    return addAnnotation(type.isAnonymousClass() ? type.getEnclosingClass() : type, inherited);
  }

  private @Nullable Set<String> addAnnotation(AnnotatedElement element, Set<String> inherited) {
    Optional<SiloHarmless> annotation =
        annotations.computeIfAbsent(
            element,
            _ ->
                Optional.ofNullable(
                    AnnotatedElementUtils.findMergedAnnotation(element, SiloHarmless.class)));
    if (annotation.isEmpty()) {
      return inherited;
    }
    List<String> calls = List.of(annotation.get().calls());
    Set<String> exemptions = new HashSet<>(inherited);
    exemptions.addAll(calls);
    return calls.isEmpty() ? null : exemptions;
  }
}
