package dev.silovator.scan;

import dev.silovator.Silo;
import dev.silovator.scan.Value.Allocation;
import dev.silovator.scan.Value.Declared;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Marker;
import dev.silovator.scan.Value.SharedField;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/** Evaluates reads and writes of fields. Those of beans and classes have their current values. */
record FieldAccesses(Interpreter interpreter) {
  private static final int MAX_ELEMENT_COUNT = 256;

  Set<Value> read(Field field, Set<Value> receivers, CallSite site, BooleanSupplier isDiagnostic) {
    if (Modifier.isStatic(field.getModifiers())) {
      return readShared(new SharedField(null, field), site, isDiagnostic);
    }
    if (interpreter.entities.isLazyAssociation(field)) {
      interpreter.observations.databaseAccessCount++;
    }
    Set<Value> values = new LinkedHashSet<>(Value.collectMarkers(receivers));
    if (interpreter.entities.isEntityOrSuperclass(field.getDeclaringClass())) {
      values.add(Marker.QUERY_RESULT);
    }
    for (Value receiver : receivers) {
      switch (receiver) {
        case Instance owner when field.getDeclaringClass().isInstance(owner.object()) ->
            values.addAll(readShared(new SharedField(owner, field), site, isDiagnostic));
        case Allocation owner when owner.fields.containsKey(field) -> {
          values.addAll(owner.fields.getOrDefault(field, Set.of()));
          if (!Modifier.isFinal(field.getModifiers())) {
            values.addAll(readUnknown(field));
          }
        }
        case Declared _ when field.getDeclaringClass().isEnum() ->
            listElements(field.getDeclaringClass().getEnumConstants())
                .forEach(constant ->
                    values.addAll(
                        readShared(
                            new SharedField(new Instance(constant, null), field),
                            site,
                            isDiagnostic)));
        case Marker _ -> {}
        default -> values.addAll(readUnknown(field));
      }
    }
    if (values.stream().allMatch(Marker.class::isInstance)) {
      values.addAll(readUnknown(field));
    }
    return values;
  }

  void write(Field field, Set<Value> receivers, Set<Value> written) {
    if (Modifier.isStatic(field.getModifiers())) {
      interpreter.sharedState.recordWrite(new SharedField(null, field), written);
      return;
    }
    for (Value receiver : receivers) {
      if (receiver instanceof Allocation owner) {
        owner.fields.merge(field, written, Value::unite);
        owner.markers = Value.unite(owner.markers, Value.collectMarkers(written));
      } else if (receiver instanceof Instance owner) {
        interpreter.sharedState.recordWrite(new SharedField(owner, field), written);
      }
    }
  }

  /** Makes the application's objects and lambdas in {@code value} candidates for later calls. */
  void registerContents(Instance value, CallSite site) {
    interpreter.dispatcher.registerInstance(value, site);
    for (Object object : listElements(value.object())) {
      Instance element = new Instance(object, value.source());
      interpreter.dispatcher.registerInstance(element, site);
      if (interpreter.code.contains(element.type()) && !element.type().isHidden()) {
        // A later call through a JDK interface would not resolve to an element.
        for (Class<?> type : interpreter.code.getSupertypes(element.type())) {
          if (type.getPackageName().equals("java.util.function")) {
            new LibraryCalls(interpreter).evaluateCallback(element, type, Set.of(), site);
          }
        }
      }
    }
  }

  /** Returns the current value of a field, or null if it has none or is inaccessible. */
  static @Nullable Object getCurrentValue(Field field, @Nullable Object owner) {
    try {
      return field.trySetAccessible() ? field.get(owner) : null;
    } catch (IllegalAccessException | LinkageError _) {
      return null;
    }
  }

  private Set<Value> readShared(SharedField shared, CallSite site, BooleanSupplier isDiagnostic) {
    Field field = shared.field();
    Class<?> declaringClass = field.getDeclaringClass();
    boolean isApplicationField = interpreter.code.contains(declaringClass);
    if (!isApplicationField && !declaringClass.getPackageName().equals("java.time")) {
      return Value.ofType(field.getType());
    }
    Instance owner = shared.owner();
    Object object =
        field.getType().isPrimitive()
            ? null
            : getCurrentValue(field, owner == null ? null : owner.object());
    Instance value = object == null ? null : new Instance(object, shared);
    if (isApplicationField && !isDiagnostic.getAsBoolean()) {
      interpreter.sharedState.recordRead(shared, value, site);
      if (value != null) {
        registerContents(value, site);
      }
    }
    return value == null ? readUnknown(field) : Set.of(value);
  }

  private Set<Value> readUnknown(Field field) {
    if (field.getType() == Silo.class) {
      Set<Value> silos = new LinkedHashSet<>();
      for (Object silo : interpreter.beans.findBeans(ResolvableType.forField(field))) {
        silos.add(new Instance(silo, null));
      }
      if (!silos.isEmpty()) {
        return silos;
      }
    }
    return Value.ofType(field.getType());
  }

  /** Only the JDK's containers are iterated, because others can run queries. */
  private static List<Object> listElements(Object container) {
    if (container.getClass().getClassLoader() != null && !container.getClass().isArray()) {
      return List.of();
    }
    try {
      Stream<?> elements =
          switch (container) {
            case Collection<?> collection -> collection.stream();
            case Map<?, ?> map -> map.values().stream();
            case Object[] array -> Arrays.stream(array);
            case Optional<?> optional -> optional.stream();
            case AtomicReference<?> reference -> Stream.ofNullable(reference.get());
            default -> Stream.empty();
          };
      return elements
          .limit(MAX_ELEMENT_COUNT)
          .filter(element -> element != null)
          .<Object>map(element -> element)
          .toList();
    } catch (ConcurrentModificationException _) {
      // Another thread fills it, so it holds data and not the application's strategies.
      return List.of();
    }
  }
}
