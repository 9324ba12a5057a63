package dev.silovator.scan;

import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Field;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One of the values that a variable can have in the abstract interpretation of a method. */
sealed interface Value {

  /** Returns the most specific class that the value is known to have. */
  Class<?> type();

  static Set<Value> ofType(Class<?> type) {
    return type.isPrimitive() ? Set.of() : Set.of(new Declared(type));
  }

  static Set<Value> unite(Set<Value> first, Set<Value> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    Set<Value> union = new LinkedHashSet<>(first);
    union.addAll(second);
    return union;
  }

  /** Returns the markers of {@code values}, including those of the contents of new objects. */
  static Set<Value> collectMarkers(Set<Value> values) {
    Set<Value> markers = Set.of();
    for (Value value : values) {
      if (value instanceof Marker) {
        markers = unite(markers, Set.of(value));
      } else if (value instanceof Allocation allocation) {
        markers = unite(markers, allocation.markers);
      }
    }
    return markers;
  }

  /** An unknown instance of {@code type} or of a subtype. */
  record Declared(Class<?> type) implements Value {}

  /** An object that exists at startup, and the field from which it was read, if any. */
  record Instance(Object object, @Nullable SharedField source) implements Value {
    @Override
    public Class<?> type() {
      return object.getClass();
    }

    // Application objects are compared by identity, so that the scan runs none of their code.
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Instance instance
          && (isConstant() ? object.equals(instance.object) : object == instance.object);
    }

    @Override
    public int hashCode() {
      return isConstant() ? object.hashCode() : System.identityHashCode(object);
    }

    boolean isConstant() {
      return object instanceof String
          || object instanceof ZoneId
          || (object instanceof Clock && object.getClass().getClassLoader() == null);
    }
  }

  /** A field that outlives a build; {@code owner} is null if it is static. */
  record SharedField(@Nullable Instance owner, Field field) {
    String describe() {
      return field.getDeclaringClass().getName() + "." + field.getName();
    }
  }

  /** An object that the scanned code creates. */
  final class Allocation implements Value {
    private final Class<?> type;
    final Map<Field, Set<Value>> fields = new HashMap<>();
    int constructorParameterCount;
    Set<Value> markers = Set.of();

    Allocation(Class<?> type) {
      this.type = type;
    }

    @Override
    public Class<?> type() {
      return type;
    }
  }

  /** A lambda or method reference that {@code host} creates at {@code factory}. */
  record Lambda(Class<?> host, InvokeDynamicInstruction factory, List<Set<Value>> captured)
      implements Value {

    static boolean isFactory(InvokeDynamicInstruction instruction) {
      return instruction.bootstrapMethod().owner().displayName().equals("LambdaMetafactory");
    }

    static DirectMethodHandleDesc getImplementation(InvokeDynamicInstruction factory) {
      return (DirectMethodHandleDesc) factory.bootstrapArgs().get(1);
    }

    @Override
    public Class<?> type() {
      return ApplicationCode.loadClass(factory.typeSymbol().returnType(), host);
    }

    /** Returns the type of the functional method, with its type variables resolved. */
    MethodTypeDesc getInstantiatedType() {
      return (MethodTypeDesc) factory.bootstrapArgs().get(2);
    }
  }

  /** A property that propagates from operands to results. */
  enum Marker implements Value {
    /** Derived from the result of a query to the database or to another system. */
    QUERY_RESULT,
    /** Derived from a class path resource, which is constant. */
    CLASS_PATH,
    /** A parallel stream. */
    PARALLEL,
    /** A stream, collector or function whose evaluation accesses the database. */
    DEFERRED_SQL;

    @Override
    public Class<?> type() {
      return void.class;
    }
  }
}
