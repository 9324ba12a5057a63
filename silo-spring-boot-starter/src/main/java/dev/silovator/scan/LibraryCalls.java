package dev.silovator.scan;

import dev.silovator.scan.Finding.Kind;
import dev.silovator.scan.ScanResult.LibraryCall;
import dev.silovator.scan.Value.Allocation;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Lambda;
import dev.silovator.scan.Value.Marker;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.BaseStream;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.repository.Repository;
import org.springframework.util.ReflectionUtils;

/** Models a call whose bytecode is not scanned: its inputs, its callbacks and its result. */
record LibraryCalls(Interpreter interpreter) {

  /** {@code type} is the receiver's class, and {@code method} is null if it cannot be resolved. */
  Set<Value> evaluate(Class<?> type, @Nullable Executable method, Call call) {
    Set<Value> unknownResult = Value.ofType(call.getReturnType());
    if (call.isResultDiagnostic()
        || (method != null && call.site().isExempt(method.getDeclaringClass(), call.name()))) {
      return unknownResult;
    }
    Observations observations = interpreter.observations;
    observations.libraryCalls.add(new LibraryCall(call.owner().getName(), call.name()));
    Set<Value> timeResult = ClockReads.evaluate(call, observations);
    if (timeResult != null) {
      return Value.unite(timeResult, call.collectMarkers());
    }
    if (call.owner() == Objects.class && call.name().equals("requireNonNull")) {
      return call.getParameter(0);
    }
    if (Cache.class.isAssignableFrom(call.owner()) && !call.name().equals("getNativeCache")) {
      // Builds bypass Spring's caches, whichever store is behind them.
      return Value.unite(unknownResult, evaluateCallbacks(call, Set.of()));
    }
    Set<Class<?>> supertypes = interpreter.code.getSupertypes(type);
    Kind kind = ExternalReads.findKind(supertypes, method, call);
    if (kind != null) {
      observations.addFinding(kind, ExternalReads.describeSource(kind, call), call.site());
      if ((kind == Kind.NETWORK || kind == Kind.OTHER_STORE) && !call.site().isInInitializer()) {
        return Value.unite(
            unknownResult, Value.unite(Set.of(Marker.QUERY_RESULT), propagateMarkers(call)));
      }
    } else if (interpreter.code.isSqlClient(type) && !call.isConstructor()) {
      return evaluateQuery(type, method, call);
    }
    if (method != null) {
      new ProjectionExpressions(interpreter).evaluate(method, call.site());
    }
    interpreter.threadLocals.record(call);
    return Value.unite(unknownResult, propagateMarkers(call));
  }

  /** Models a call on a repository or another SQL client. */
  Set<Value> evaluateQuery(Class<?> type, @Nullable Executable method, Call call) {
    Set<Value> result = Value.ofType(call.getReturnType());
    evaluateCallbacks(call, Set.of(Marker.QUERY_RESULT));
    if (interpreter.code.isSqlClient(call.getReturnType())) {
      return result;
    }
    interpreter.observations.databaseAccessCount++;
    if (method instanceof Method query && Repository.class.isAssignableFrom(type)) {
      ResolvableType repository = ResolvableType.forClass(type).as(Repository.class);
      interpreter.loadEntity(repository.getGeneric(0).toClass(), call.site());
      loadResultType(ResolvableType.forMethodReturnType(query, type), call.site());
    }
    for (int i = 0; i < call.type().parameterCount(); i++) {
      for (Value argument : call.getParameter(i)) {
        if (argument instanceof Instance(Class<?> resultClass, _)) {
          loadResultType(ResolvableType.forClass(resultClass), call.site());
        }
      }
    }
    return Value.unite(result, Set.of(Marker.QUERY_RESULT));
  }

  /** Evaluates the methods of {@code callback} that a library can call as a {@code type}. */
  Set<Value> evaluateCallback(Value callback, Class<?> type, Set<Value> markers, CallSite site) {
    if (callback instanceof Lambda lambda) {
      return interpreter.dispatcher.evaluateLambda(lambda, markers, site);
    }
    Set<Value> results = Set.of();
    if (!interpreter.code.contains(type)
        && Modifier.isAbstract(type.getModifiers())
        && interpreter.code.contains(callback.type())
        && type.isAssignableFrom(callback.type())) {
      for (Method method : listAbstractMethods(type)) {
        Call call = Call.of(method, callback, site);
        List<Set<Value>> arguments = new ArrayList<>(call.arguments());
        arguments.subList(1, arguments.size()).replaceAll(values -> Value.unite(values, markers));
        results =
            Value.unite(
                results,
                interpreter.dispatcher.dispatch(
                    new Call(type, call.name(), call.type(), arguments, site, false)));
      }
    }
    return results;
  }

  private Set<Value> propagateMarkers(Call call) {
    Observations observations = interpreter.observations;
    Set<Value> markers = new LinkedHashSet<>(call.collectMarkers());
    boolean isParallel = markers.contains(Marker.PARALLEL);
    int previousAccessCount = observations.databaseAccessCount;
    Set<Value> elementMarkers =
        Value.collectMarkers(call.getReceiver()).contains(Marker.QUERY_RESULT)
            ? Set.of(Marker.QUERY_RESULT)
            : Set.of();
    Set<Value> callbackMarkers = evaluateCallbacks(call, elementMarkers);
    boolean hasDatabaseCallback = observations.databaseAccessCount > previousAccessCount;
    evaluateToString(call);
    interpreter.sharedState.recordCall(call, callbackMarkers, hasDatabaseCallback);

    Class<?> returnType = call.getReturnType();
    boolean returnsStream = BaseStream.class.isAssignableFrom(returnType);
    boolean returnsFunction =
        returnType == Comparator.class
            || returnType == Collector.class
            || (returnType.getPackageName().equals("java.util.function")
                && call.owner().getClassLoader() == null);
    if (!returnsFunction) {
      markers.addAll(callbackMarkers);
    }
    if (hasDatabaseCallback) {
      markers.add(Marker.DEFERRED_SQL);
    }
    if (returnsStream && call.name().matches("parallel|parallelStream")) {
      markers.add(Marker.PARALLEL);
      isParallel = true;
    } else if (returnsStream && call.name().equals("sequential")) {
      markers.remove(Marker.PARALLEL);
      isParallel = false;
    }
    if ((isParallel || call.name().startsWith("parallel"))
        && !returnsStream
        && markers.contains(Marker.DEFERRED_SQL)) {
      observations.addFinding(
          Kind.THREAD, "a parallel stream that accesses the database", call.site());
    }
    if (!returnsStream && !returnsFunction) {
      markers.removeAll(Set.of(Marker.PARALLEL, Marker.DEFERRED_SQL));
    }
    if (isClassPathLookup(call)) {
      markers.add(Marker.CLASS_PATH);
    }
    for (Value receiver : call.getReceiver()) {
      if (receiver instanceof Allocation allocation) {
        allocation.markers = Value.unite(allocation.markers, markers);
      }
    }
    return markers;
  }

  private static boolean isClassPathLookup(Call call) {
    return call.owner() == ClassPathResource.class
        || ((call.owner() == Class.class || ClassLoader.class.isAssignableFrom(call.owner()))
            && call.name().matches("get(System)?Resource.*"))
        || call.getReceiver().stream().anyMatch(value -> value.type() == ClassPathResource.class);
  }

  /** Returns the markers of the results of the callbacks among the call's arguments. */
  private Set<Value> evaluateCallbacks(Call call, Set<Value> argumentMarkers) {
    Set<Value> markers = Set.of();
    for (int i = 0; i < call.type().parameterCount(); i++) {
      for (Value argument : call.getParameter(i)) {
        if (!(argument instanceof Marker)) {
          Set<Value> results =
              evaluateCallback(argument, call.getParameterType(i), argumentMarkers, call.site());
          markers = Value.unite(markers, Value.collectMarkers(results));
        }
      }
    }
    return markers;
  }

  /** String concatenation compiles to {@code String.valueOf}, which calls {@code toString}. */
  private void evaluateToString(Call call) {
    boolean isConversion =
        call.owner() == String.class
            ? call.name().equals("valueOf")
            : call.owner() == StringBuilder.class && call.name().equals("append");
    if (isConversion) {
      for (Value argument : call.getParameter(0)) {
        if (interpreter.code.contains(argument.type())) {
          interpreter.dispatcher.dispatch(
              new Call(
                  Object.class,
                  "toString",
                  MethodTypeDesc.of(ConstantDescs.CD_String),
                  List.of(Set.of(argument)),
                  call.site(),
                  false));
        }
      }
    }
  }

  /** Evaluates what a query runs to create a result: entity callbacks, or a DTO's constructor. */
  private void loadResultType(ResolvableType resultType, CallSite site) {
    Class<?> type = resultType.toClass();
    if (interpreter.entities.isManaged(type)) {
      interpreter.loadEntity(type, site);
    } else if (interpreter.code.contains(type) && !type.isEnum()) {
      for (Executable constructor : interpreter.code.listMethods(type)) {
        if (!(constructor instanceof Method) && isRowConstructor(constructor)) {
          interpreter.dispatcher.callDirectly(Call.of(constructor, new Allocation(type), site));
        }
      }
    } else if (!(resultType.getType() instanceof Class<?>)) {
      for (ResolvableType generic : resultType.getGenerics()) {
        if (generic.toClass() != type) {
          loadResultType(generic, site);
        }
      }
    }
  }

  /** A convenience constructor that defaults a component is not one that a query calls. */
  private static boolean isRowConstructor(Executable constructor) {
    return Arrays.stream(constructor.getDeclaringClass().getDeclaredConstructors())
        .noneMatch(other -> other.getParameterCount() > constructor.getParameterCount());
  }

  private List<Method> listAbstractMethods(Class<?> type) {
    List<Method> methods = new ArrayList<>();
    for (Class<?> supertype : interpreter.code.getSupertypes(type)) {
      for (Executable executable : interpreter.code.listMethods(supertype)) {
        if (executable instanceof Method method
            && Modifier.isAbstract(method.getModifiers())
            && !ReflectionUtils.isObjectMethod(method)) {
          methods.add(method);
        }
      }
    }
    return methods;
  }
}
