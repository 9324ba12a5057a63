package dev.silovator.scan;

import jakarta.annotation.PostConstruct;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A position in the scanned code, with the chain of its callers.
 *
 * @param caller the site that called this one's method, or null
 * @param node the instruction, or null at an entry point
 * @param exemptions the {@code SiloHarmless.calls} that are in force
 */
record CallSite(@Nullable CallSite caller, @Nullable Node node, Set<String> exemptions) {
  static final CallSite ENTRY = new CallSite(null, null, Set.of());

  /** Returns whether an exemption names {@code type}, or its member {@code memberName}. */
  boolean isExempt(Class<?> type, String memberName) {
    if (exemptions.isEmpty()) {
      return false;
    }
    String className = "." + type.getName().replace('$', '.');
    String qualifiedName = className + "." + memberName;
    return exemptions.stream()
        .map(exemption -> "." + exemption.replace('$', '.').replace('#', '.'))
        .anyMatch(suffix -> className.endsWith(suffix) || qualifiedName.endsWith(suffix));
  }

  /** Returns whether the call chain starts in a constructor or a {@code @PostConstruct} method. */
  boolean isInInitializer() {
    if (caller != null && caller.node != null) {
      return caller.isInInitializer();
    }
    return node != null
        && (node.graph.method instanceof Constructor<?>
            || node.graph.method.isAnnotationPresent(PostConstruct.class));
  }

  /** Returns the frames from the entry point to this site, as {@code Class.method:line}. */
  List<String> listFrames() {
    List<String> frames = new ArrayList<>();
    for (CallSite site = this; site != null; site = site.caller) {
      Node current = site.node;
      if (current != null) {
        frames.addFirst(
            describeMember(
                    current.graph.method.getDeclaringClass(),
                    ApplicationCode.getName(current.graph.method))
                + (current.line > 0 ? ":" + current.line : ""));
      }
    }
    return List.copyOf(frames);
  }

  static String describeMember(Class<?> type, String memberName) {
    String className = type.getSimpleName();
    return (className.isEmpty() ? type.getName() : className) + "." + memberName;
  }
}
