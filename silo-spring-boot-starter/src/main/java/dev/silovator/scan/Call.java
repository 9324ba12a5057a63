package dev.silovator.scan;

import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One invocation in the scanned code.
 *
 * @param owner the class that the instruction names
 * @param name the method's name
 * @param type the method's descriptor
 * @param arguments the possible values of the receiver, if there is one, and of each parameter
 * @param site the calling instruction
 * @param isResultDiagnostic whether the result is used only for logging or metrics
 */
record Call(
    Class<?> owner,
    String name,
    MethodTypeDesc type,
    List<Set<Value>> arguments,
    CallSite site,
    boolean isResultDiagnostic) {

  /** Returns a call of {@code method} by a framework, whose arguments are unknown. */
  static Call of(Executable method, Value receiver, CallSite site) {
    List<Set<Value>> arguments = new ArrayList<>();
    if (!Modifier.isStatic(method.getModifiers())) {
      arguments.add(Set.of(receiver));
    }
    for (Class<?> parameterType : method.getParameterTypes()) {
      arguments.add(Value.ofType(parameterType));
    }
    return new Call(
        method.getDeclaringClass(),
        method instanceof Method ? method.getName() : ConstantDescs.INIT_NAME,
        ApplicationCode.describeType(method),
        arguments,
        site,
        false);
  }

  boolean isConstructor() {
    return name.equals(ConstantDescs.INIT_NAME);
  }

  boolean hasReceiver() {
    return arguments.size() > type.parameterCount();
  }

  Set<Value> getReceiver() {
    return hasReceiver() ? arguments.getFirst() : Set.of();
  }

  Set<Value> getParameter(int index) {
    return arguments.get(hasReceiver() ? index + 1 : index);
  }

  Class<?> getParameterType(int index) {
    return ApplicationCode.loadClass(type.parameterType(index), getReferrer());
  }

  Class<?> getReturnType() {
    return ApplicationCode.loadClass(type.returnType(), getReferrer());
  }

  /** Returns this call on one receiver, which retains the markers of the previous receivers. */
  Call withReceiver(Value receiver) {
    List<Set<Value>> replaced = new ArrayList<>(arguments);
    replaced.set(0, Value.unite(Set.of(receiver), Value.collectMarkers(getReceiver())));
    return new Call(owner, name, type, replaced, site, isResultDiagnostic);
  }

  Set<Value> collectMarkers() {
    Set<Value> markers = Set.of();
    for (Set<Value> argument : arguments) {
      markers = Value.unite(markers, Value.collectMarkers(argument));
    }
    return markers;
  }

  String describe() {
    return isConstructor() ? "new " + owner.getSimpleName() : CallSite.describeMember(owner, name);
  }

  private Class<?> getReferrer() {
    Node node = site.node();
    return node == null || owner.getClassLoader() != null
        ? owner
        : node.graph.method.getDeclaringClass();
  }
}
