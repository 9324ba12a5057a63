package dev.silovator.scan;

import dev.silovator.Silo;
import dev.silovator.scan.Finding.Kind;
import dev.silovator.scan.Observations.SiloCall;
import dev.silovator.scan.Value.Allocation;
import dev.silovator.scan.Value.Declared;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Lambda;
import dev.silovator.scan.Value.Marker;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.aop.framework.Advised;
import org.springframework.util.ClassUtils;

/**
 * Selects the targets of calls. A receiver whose class is unknown can be a bean, an entity, a
 * permitted subclass, or an object that the reachable code creates or reads from a field. A call
 * through an interface of the JDK or a library is resolved only if its receiver is known.
 */
final class Dispatcher {
  private record OpenCallKey(
      Class<?> receiverType,
      String name,
      MethodTypeDesc type,
      Set<String> exemptions,
      boolean isResultDiagnostic) {}

  private final Interpreter interpreter;
  private final Map<OpenCallKey, Call> openCalls = new LinkedHashMap<>();
  private final Set<Value> knownObjects = new LinkedHashSet<>();
  private final Set<Lambda> activeLambdas = new HashSet<>();

  Dispatcher(Interpreter interpreter) {
    this.interpreter = interpreter;
  }

  /** Evaluates a static call, a constructor or a {@code super} call. */
  Set<Value> callDirectly(Call call) {
    if (!call.isConstructor()) {
      return callMethodOf(call.owner(), call);
    }
    if (!call.isResultDiagnostic()) {
      callMethodOf(call.owner(), call);
      for (Value receiver : call.getReceiver()) {
        if (receiver instanceof Allocation allocation && receiver.type() == call.owner()) {
          allocation.constructorParameterCount = call.type().parameterCount();
          registerObject(receiver);
        }
      }
    }
    return Set.of();
  }

  /** Evaluates a virtual call on each of its possible receivers. */
  Set<Value> dispatch(Call call) {
    Set<Value> results = Set.of();
    boolean hasReceiver = false;
    for (Value receiver : call.getReceiver()) {
      if (receiver instanceof Declared || call.owner().isAssignableFrom(receiver.type())) {
        results = Value.unite(results, dispatchOn(receiver, call));
        hasReceiver = true;
      }
    }
    return hasReceiver ? results : dispatchOn(new Declared(call.owner()), call);
  }

  Set<Value> dispatchOn(Value receiver, Call original) {
    Call call = original.withReceiver(receiver);
    return switch (receiver) {
      case Declared(Class<?> type) ->
          dispatchOnType(call.owner().isAssignableFrom(type) ? type : call.owner(), call);
      case Lambda lambda when isFunctionalMethod(lambda, call) ->
          callLambda(lambda, call.arguments().subList(1, call.arguments().size()), call);
      case Instance instance -> dispatchOnInstance(instance, call);
      case Allocation _, Lambda _, Marker _ -> callMethodOf(receiver.type(), call);
    };
  }

  /** Evaluates {@code lambda} for unknown arguments that have {@code markers}. */
  Set<Value> evaluateLambda(Lambda lambda, Set<Value> markers, CallSite site) {
    MethodTypeDesc type = lambda.getInstantiatedType();
    List<Set<Value>> arguments =
        type.parameterList().stream()
            .map(parameter -> Value.ofType(ApplicationCode.loadClass(parameter, lambda.host())))
            .map(values -> Value.unite(values, markers))
            .toList();
    return callLambda(lambda, arguments, new Call(lambda.type(), "", type, arguments, site, false));
  }

  /** Notes an object that was read from a field; a lambda is evaluated as at its creation. */
  void registerInstance(Instance instance, CallSite site) {
    if (!instance.type().isHidden()) {
      registerObject(instance);
    } else if (knownObjects.add(instance)) {
      LambdaResolver.resolve(instance, interpreter.code, interpreter.beans)
          .forEach(lambda -> evaluateLambda(lambda, Set.of(), site));
    }
  }

  /** Evaluates the implementation that {@code type} has, without regard to its subtypes. */
  Set<Value> callMethodOf(Class<?> type, Call call) {
    Executable method = interpreter.code.findMethod(type, call.name(), call.type());
    if (isExempt(type, call)) {
      return Value.ofType(call.getReturnType());
    }
    MethodGraph graph = interpreter.code.getGraph(method);
    return graph != null
        ? interpreter.evaluate(graph, call)
        : new LibraryCalls(interpreter).evaluate(type, method, call);
  }

  /** Evaluates {@code call} on a bean, unless the bean belongs to the caller. */
  Set<Value> dispatchOnBean(String name, Call call) {
    String scope = interpreter.beans.findCallerScope(name);
    Class<?> type = interpreter.beans.getTargetClass(name);
    if (scope == null) {
      Value bean = interpreter.beans.getValue(name);
      return bean instanceof Instance
          ? dispatchOn(bean, call)
          : callMethodOf(type, call.withReceiver(bean));
    }
    if (!call.isResultDiagnostic() && !isExempt(type, call)) {
      interpreter.observations.addFinding(
          Kind.CALLER_CONTEXT, scope + "-scoped bean " + type.getName(), call.site());
    }
    return Value.ofType(call.getReturnType());
  }

  /** Returns whether the method is declared harmless for a receiver of {@code type}. */
  boolean isExempt(Class<?> type, Call call) {
    if (call.site().isExempt(type, call.name())
        || call.site().isExempt(call.owner(), call.name())) {
      return true;
    }
    Executable method = interpreter.code.findMethod(type, call.name(), call.type());
    return method != null
        && interpreter.code.contains(type)
        && (interpreter.code.exemptions.findForMethod(method, call.site()) == null
            || interpreter.code.exemptions.findForClass(type, Set.of()) == null);
  }

  /** Returns an instance of each class that is known to implement {@code type}. */
  Set<Value> listImplementations(Class<?> type) {
    Set<Value> implementations = new LinkedHashSet<>(knownObjects);
    implementations.removeIf(known -> !type.isAssignableFrom(known.type()));
    listKnownSubtypes(type).forEach(subtype -> implementations.add(new Declared(subtype)));
    return implementations;
  }

  private Set<Value> dispatchOnInstance(Instance instance, Call call) {
    Object object = instance.object();
    if (object instanceof Silo<?, ?> silo) {
      interpreter.observations.siloCalls.putIfAbsent(
          new SiloCall(silo.name(), call.name()), call.site());
      return callMethodOf(Silo.class, call);
    }
    if (object instanceof Advised || Proxy.isProxyClass(object.getClass())) {
      return isExempt(object.getClass(), call)
          ? Value.ofType(call.getReturnType())
          : new ProxyCalls(interpreter).evaluate(instance, call);
    }
    Set<Value> results = Set.of();
    List<Lambda> lambdas = LambdaResolver.resolve(instance, interpreter.code, interpreter.beans);
    for (Lambda lambda : lambdas) {
      results = Value.unite(results, dispatchOn(lambda, call));
    }
    return lambdas.isEmpty() ? callMethodOf(ClassUtils.getUserClass(object), call) : results;
  }

  private Set<Value> dispatchOnType(Class<?> type, Call call) {
    if (type == Silo.class) {
      interpreter.observations.siloCalls.putIfAbsent(new SiloCall(null, call.name()), call.site());
    }
    if (!interpreter.code.contains(type)) {
      return callMethodOf(type, call);
    }
    if (isExempt(type, call)) {
      return Value.ofType(call.getReturnType());
    }
    Set<Value> results = Set.of();
    List<String> beanNames = interpreter.beans.findNames(type);
    for (String name : beanNames) {
      results = Value.unite(results, dispatchOnBean(name, call));
    }
    if (beanNames.isEmpty()) {
      results = callMethodOf(type, call.withReceiver(new Declared(type)));
    }
    Executable method = interpreter.code.findMethod(type, call.name(), call.type());
    if (method != null && Modifier.isPrivate(method.getModifiers())) {
      return results;
    }
    for (Class<?> subtype : listKnownSubtypes(type)) {
      results =
          Value.unite(results, callMethodOf(subtype, call.withReceiver(new Declared(subtype))));
    }
    OpenCallKey key =
        new OpenCallKey(
            type, call.name(), call.type(), call.site().exemptions(), call.isResultDiagnostic());
    if (openCalls.putIfAbsent(key, call) == null) {
      for (Value known : List.copyOf(knownObjects)) {
        if (type.isAssignableFrom(known.type())) {
          results = Value.unite(results, dispatchOn(known, call));
        }
      }
    }
    return results;
  }

  private Set<Class<?>> listKnownSubtypes(Class<?> type) {
    List<Class<?>> subtypes = new ArrayList<>(List.of(type));
    for (int i = 0; i < subtypes.size(); i++) {
      Class<?>[] permitted = subtypes.get(i).getPermittedSubclasses();
      subtypes.addAll(permitted == null ? List.of() : List.of(permitted));
    }
    subtypes.addAll(interpreter.entities.listSubtypes(type));
    subtypes.removeIf(type::equals);
    return new LinkedHashSet<>(subtypes);
  }

  private void registerObject(Value object) {
    if (interpreter.code.contains(object.type())
        && !(object instanceof Instance instance && interpreter.beans.isBean(instance.object()))
        && knownObjects.stream().noneMatch(known -> known.type() == object.type())) {
      knownObjects.add(object);
      for (OpenCallKey key : List.copyOf(openCalls.keySet())) {
        Call call = openCalls.get(key);
        if (call != null && key.receiverType().isAssignableFrom(object.type())) {
          dispatchOn(object, call);
        }
      }
    }
  }

  private boolean isFunctionalMethod(Lambda lambda, Call call) {
    return lambda.factory().name().equalsString(call.name())
        && lambda.getInstantiatedType().parameterCount() == call.type().parameterCount();
  }

  private Set<Value> callLambda(Lambda lambda, List<Set<Value>> parameters, Call call) {
    if (!activeLambdas.add(lambda)) {
      return Value.ofType(call.getReturnType());
    }
    DirectMethodHandleDesc target = Lambda.getImplementation(lambda.factory());
    Class<?> owner = ApplicationCode.loadClass(target.owner(), lambda.host());
    List<Set<Value>> arguments = new ArrayList<>(lambda.captured());
    arguments.addAll(parameters);
    if (target.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
      arguments.addFirst(Set.of(new Allocation(owner)));
    }
    Call targetCall =
        new Call(
            owner,
            target.methodName(),
            MethodTypeDesc.ofDescriptor(target.lookupDescriptor()),
            arguments,
            call.site(),
            call.isResultDiagnostic());
    Set<Value> results =
        switch (target.kind()) {
          case CONSTRUCTOR -> Value.unite(callDirectly(targetCall), arguments.getFirst());
          case VIRTUAL, INTERFACE_VIRTUAL -> dispatch(targetCall);
          default -> callDirectly(targetCall);
        };
    activeLambdas.remove(lambda);
    return results;
  }
}
