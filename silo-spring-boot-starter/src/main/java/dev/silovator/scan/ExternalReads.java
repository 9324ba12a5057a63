package dev.silovator.scan;

import dev.silovator.scan.Finding.Kind;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Marker;
import java.lang.annotation.Annotation;
import java.lang.constant.ClassDesc;
import java.lang.reflect.Executable;
import java.net.URL;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.context.support.MessageSourceAccessor;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.task.SyncTaskExecutor;
import org.springframework.data.jpa.repository.Query;

/** Classifies the library calls whose input depends on their arguments or annotations. */
final class ExternalReads {
  private static final Pattern HTTP_ANNOTATION =
      Pattern.compile(
          "(org\\.springframework\\.(web\\.service\\.annotation|cloud\\.openfeign)|feign|retrofit2\\.http|jakarta\\.ws\\.rs)\\..*");

  /** A SpEL expression that Spring Security's evaluation context extension resolves. */
  private static final Pattern SECURITY_EXPRESSION =
      Pattern.compile(
          "#\\{[^}]*(?<![#.\\w])(principal|authentication|has(Any)?(Role|Authority))\\b");

  private static final Set<ClassDesc> FILE_TYPES =
      Set.of(
          ClassDesc.of("java.io.File"),
          ClassDesc.of("java.nio.file.Path"),
          ClassDesc.of("java.net.URL"));

  private ExternalReads() {}

  /** Returns the kind of input that {@code call} reads, or null if it reads none. */
  static @Nullable Kind findKind(Set<Class<?>> supertypes, @Nullable Executable method, Call call) {
    Kind kind = CallRules.findKind(supertypes, call.name());
    if (kind == Kind.FILE || call.owner() == URL.class) {
      return call.collectMarkers().contains(Marker.CLASS_PATH) ? null : kind;
    }
    if (kind != null) {
      return supertypes.contains(SyncTaskExecutor.class) ? null : kind;
    }
    if (method != null && isHttpMethod(method)) {
      return Kind.NETWORK;
    }
    if ((method != null && hasSecurityExpression(method)) || usesContextLocale(call)) {
      return Kind.CALLER_CONTEXT;
    }
    if (supertypes.contains(ResourceLoader.class) && call.name().startsWith("getResource")) {
      return hasExternalLocation(call) ? Kind.FILE : null;
    }
    return readsFileArgument(call) ? Kind.FILE : null;
  }

  /** A holder is one source whichever of its methods is called. */
  static String describeSource(Kind kind, Call call) {
    return kind == Kind.CALLER_CONTEXT && call.owner().getName().endsWith("Holder")
        ? call.owner().getSimpleName()
        : call.describe();
  }

  private static boolean isHttpMethod(Executable method) {
    return method.getDeclaringClass().isInterface()
        && Stream.of(method.getAnnotations(), method.getDeclaringClass().getAnnotations())
            .flatMap(Arrays::stream)
            .map(Annotation::annotationType)
            .anyMatch(type -> HTTP_ANNOTATION.matcher(type.getName()).matches());
  }

  private static boolean hasSecurityExpression(Executable method) {
    Query query = method.getAnnotation(Query.class);
    return query != null && SECURITY_EXPRESSION.matcher(query.value()).find();
  }

  /** Without a locale or a default, the accessor reads {@code LocaleContextHolder}. */
  private static boolean usesContextLocale(Call call) {
    if (call.owner() != MessageSourceAccessor.class
        || !call.name().equals("getMessage")
        || call.getParameterType(call.type().parameterCount() - 1) == Locale.class) {
      return false;
    }
    return call.getReceiver().stream()
        .anyMatch(receiver ->
            switch (receiver) {
              case Instance instance ->
                  new DirectFieldAccessor(instance.object()).getPropertyValue("defaultLocale")
                      == null;
              case Value.Allocation allocation -> allocation.constructorParameterCount == 1;
              case Marker _ -> false;
              default -> true;
            });
  }

  private static boolean hasExternalLocation(Call call) {
    return call.type().parameterCount() > 0
        && call.getParameter(0).stream()
            .anyMatch(value ->
                value instanceof Instance(String location, _)
                    && location.matches("(file|https?|ftp):.*"));
  }

  /** Covers {@code ObjectMapper.readValue(File)}, {@code new Scanner(Path)} and their like. */
  private static boolean readsFileArgument(Call call) {
    return call.type().parameterList().stream().anyMatch(FILE_TYPES::contains)
        && !call.collectMarkers().contains(Marker.CLASS_PATH)
        && (call.isConstructor()
            ? call.owner().getSimpleName().matches("Scanner|.*(Reader|Parser)")
            : call.name().matches("(read|load|parse|toString|toByteArray|as(Byte|Char)Source).*"));
  }
}
