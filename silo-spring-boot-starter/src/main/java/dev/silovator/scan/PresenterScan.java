package dev.silovator.scan;

import dev.silovator.definition.Definition;
import dev.silovator.definition.Root;
import dev.silovator.scan.Value.Allocation;
import dev.silovator.scan.Value.Declared;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Marker;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Evaluates what one build runs: the root's load, the constructor, and the stored accessors. */
final class PresenterScan {
  private final Interpreter interpreter;
  private final CallSite entry;
  private final Set<String> visitedTypes = new HashSet<>();

  private PresenterScan(Interpreter interpreter, CallSite entry) {
    this.interpreter = interpreter;
    this.entry = entry;
  }

  /** {@code injectedBeans} has an element for each constructor parameter, null if it is no bean. */
  static void evaluate(
      Definition definition, List<@Nullable Object> injectedBeans, Interpreter interpreter) {
    Set<String> exemptions = interpreter.code.exemptions.findForClass(definition.type(), Set.of());
    if (exemptions == null) {
      return;
    }
    PresenterScan scan = new PresenterScan(interpreter, new CallSite(null, null, exemptions));
    Allocation presenter = new Allocation(definition.type());
    scan.evaluateConstructor(definition, presenter, injectedBeans);
    scan.evaluateAccessors(ResolvableType.forClass(definition.api()), presenter);
  }

  private void evaluateConstructor(
      Definition definition, Allocation presenter, List<@Nullable Object> injectedBeans) {
    Call call = Call.of(definition.constructor(), presenter, entry);
    Root root = definition.root();
    Class<?>[] parameterTypes = definition.constructor().getParameterTypes();
    for (int i = 0; i < parameterTypes.length; i++) {
      Object bean = injectedBeans.get(i);
      if (bean != null) {
        Instance instance = new Instance(bean, null);
        call.arguments().set(i + 1, Set.of(instance));
        new FieldAccesses(interpreter).registerContents(instance, entry);
      } else if (root != null && parameterTypes[i] == root.entity()) {
        call.arguments().set(i + 1, Set.of(new Declared(root.entity()), Marker.QUERY_RESULT));
        interpreter.loadEntity(root.entity(), entry);
      }
    }
    interpreter.dispatcher.callDirectly(call);
  }

  private void evaluateAccessors(ResolvableType type, Value receiver) {
    for (Method accessor : listAccessors(type.toClass())) {
      Call call = Call.of(accessor, receiver, entry);
      interpreter.dispatcher.dispatch(
          new Call(type.toClass(), call.name(), call.type(), call.arguments(), entry, false));
      evaluateStoredType(ResolvableType.forType(accessor.getGenericReturnType(), type));
    }
    if (type.toClass().isInterface()) {
      Set<Value> implementations =
          receiver instanceof Allocation
              ? Set.of(receiver)
              : interpreter.dispatcher.listImplementations(type.toClass());
      implementations.forEach(implementation -> evaluateOverrides(type.toClass(), implementation));
    }
  }

  /** The codec stores an implementation's toString, and its overrides of default methods. */
  private void evaluateOverrides(Class<?> api, Value implementation) {
    List<Method> methods = new ArrayList<>(List.of(api.getMethods()));
    methods.removeIf(method -> !method.isDefault() || method.getParameterCount() > 0);
    methods.add(ClassUtils.getMethod(Object.class, "toString"));
    for (Method method : methods) {
      Call call = Call.of(method, implementation, entry);
      Executable override =
          interpreter.code.findMethod(implementation.type(), call.name(), call.type());
      if (override != null && !override.equals(method)) {
        interpreter.dispatcher.callMethodOf(implementation.type(), call);
      }
    }
  }

  /** The codec calls the accessors of each record and interface in a stored value. */
  private void evaluateStoredType(ResolvableType type) {
    if (!visitedTypes.add(type.toString())) {
      return;
    }
    for (ResolvableType generic : type.getGenerics()) {
      evaluateStoredType(generic);
    }
    Class<?> valueClass = type.toClass();
    if (!interpreter.code.contains(valueClass)) {
      return;
    }
    if (valueClass.isSealed()) {
      for (Class<?> subclass : valueClass.getPermittedSubclasses()) {
        evaluateStoredType(ResolvableType.forClass(subclass));
      }
    } else if (valueClass.isRecord() || valueClass.isInterface()) {
      evaluateAccessors(type, new Declared(valueClass));
    }
  }

  private static List<Method> listAccessors(Class<?> type) {
    if (type.isRecord()) {
      return Arrays.stream(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
    }
    List<Method> accessors = new ArrayList<>(List.of(type.getMethods()));
    accessors.removeIf(method ->
        !Modifier.isAbstract(method.getModifiers()) || ReflectionUtils.isObjectMethod(method));
    accessors.sort(Comparator.comparing(Method::getName));
    return List.copyOf(accessors);
  }
}
