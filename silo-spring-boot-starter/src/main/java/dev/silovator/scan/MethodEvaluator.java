package dev.silovator.scan;

import dev.silovator.scan.Value.Allocation;
import dev.silovator.scan.Value.Declared;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Lambda;
import dev.silovator.scan.Value.Marker;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Evaluates each instruction of one method for one list of arguments. */
final class MethodEvaluator {
  private final Interpreter interpreter;
  private final MethodGraph graph;
  private final Call call;
  private final Set<String> exemptions;
  private final Map<Node, Set<Value>> values = new HashMap<>();

  MethodEvaluator(
      Interpreter interpreter,
      MethodGraph graph,
      List<Set<Value>> arguments,
      Call call,
      Set<String> exemptions) {
    this.interpreter = interpreter;
    this.graph = graph;
    this.call = call;
    this.exemptions = exemptions;
    graph.parameters.forEach(parameter -> values.put(parameter, arguments.get(parameter.index)));
  }

  /** Returns the values that the method can return. */
  Set<Value> evaluate() {
    Set<Value> results = Set.of();
    for (Node node : graph.instructions) {
      Set<Value> value = getValue(node);
      if (node.instruction instanceof ReturnInstruction) {
        results = Value.unite(results, value);
      }
    }
    return results;
  }

  private Set<Value> getValue(Node node) {
    Set<Value> value = values.get(node);
    if (value == null) {
      // In a loop, an instruction can be an operand of itself.
      values.put(node, Set.of());
      value = evaluateInstruction(node);
      values.put(node, value);
    }
    return value;
  }

  private Set<Value> evaluateInstruction(Node node) {
    List<Set<Value>> operands = new ArrayList<>(node.operands.size());
    for (Set<Node> producers : node.operands) {
      Set<Value> operand = Set.of();
      for (Node producer : producers) {
        operand = Value.unite(operand, getValue(producer));
      }
      operands.add(operand);
    }
    CallSite site = new CallSite(call.site(), node, exemptions);
    return switch (node.instruction) {
      case LoadInstruction _, StoreInstruction _, ReturnInstruction _ ->
          operands.isEmpty() ? Set.of() : operands.getFirst();
      case ConstantInstruction constant -> evaluateConstant(constant, site);
      case NewObjectInstruction allocation ->
          Set.of(new Allocation(loadClass(allocation.className().asSymbol())));
      case NewReferenceArrayInstruction array ->
          Set.of(new Allocation(loadClass(array.componentType().asSymbol().arrayType())));
      case ArrayLoadInstruction _ ->
          Value.unite(Value.ofType(Object.class), Value.collectMarkers(operands.getFirst()));
      case ArrayStoreInstruction _ -> {
        interpreter.sharedState.recordMutation(operands.getFirst(), operands.getLast());
        yield Set.of();
      }
      case TypeCheckInstruction check when check.opcode() == Opcode.CHECKCAST ->
          narrow(operands.getFirst(), loadClass(check.type().asSymbol()), site);
      case FieldInstruction access -> evaluateField(access, operands, node, site);
      case InvokeInstruction invoke -> evaluateCall(invoke, operands, node, site);
      case InvokeDynamicInstruction factory when Lambda.isFactory(factory) -> {
        Lambda lambda = new Lambda(graph.method.getDeclaringClass(), factory, operands);
        if (isDiagnostic(node)) {
          yield Value.ofType(lambda.type());
        }
        // A library can store the lambda and call it at any time.
        interpreter.dispatcher.evaluateLambda(lambda, Set.of(), site);
        yield Set.of(lambda);
      }
      case InvokeDynamicInstruction invoke ->
          Value.unite(
              Value.ofType(loadClass(invoke.typeSymbol().returnType())), collectMarkers(operands));
      case null, default -> collectMarkers(operands);
    };
  }

  private Set<Value> evaluateConstant(ConstantInstruction constant, CallSite site) {
    if (constant.opcode() == Opcode.ACONST_NULL) {
      return Set.of();
    }
    return switch (constant.constantValue()) {
      case String text when text.startsWith("classpath:") || text.startsWith("classpath*:") ->
          Set.of(new Instance(text, null), Marker.CLASS_PATH);
      case String text -> Set.of(new Instance(text, null));
      case ClassDesc type -> {
        Class<?> literal = loadClass(type);
        interpreter.loadEntity(literal, site);
        yield Set.of(new Instance(literal, null));
      }
      default -> Set.of();
    };
  }

  private Set<Value> evaluateField(
      FieldInstruction access, List<Set<Value>> operands, Node node, CallSite site) {
    Class<?> owner = loadClass(access.owner().asSymbol());
    Field field = interpreter.code.findField(owner, access.name().stringValue());
    FieldAccesses fields = new FieldAccesses(interpreter);
    if (ForwardSlice.isWrite(access)) {
      if (field != null) {
        fields.write(field, operands.getFirst(), operands.getLast());
      }
      return Set.of();
    }
    if (field == null || (field.getType().isPrimitive() && isDiagnostic(node))) {
      return Value.ofType(loadClass(access.typeSymbol()));
    }
    interpreter.loadEntity(owner, site);
    return fields.read(
        field, operands.isEmpty() ? Set.of() : operands.getFirst(), site, () -> isDiagnostic(node));
  }

  private Set<Value> evaluateCall(
      InvokeInstruction invoke, List<Set<Value>> operands, Node node, CallSite site) {
    Call nestedCall =
        new Call(
            loadClass(invoke.owner().asSymbol()),
            invoke.name().stringValue(),
            invoke.typeSymbol(),
            operands,
            site,
            isDiagnostic(node));
    if (operands.size() < invoke.typeSymbol().parameterCount() || node.isDiagnosticSink()) {
      return Value.ofType(nestedCall.getReturnType());
    }
    return invoke.opcode() == Opcode.INVOKESTATIC || invoke.opcode() == Opcode.INVOKESPECIAL
        ? interpreter.dispatcher.callDirectly(nestedCall)
        : interpreter.dispatcher.dispatch(nestedCall);
  }

  private Set<Value> narrow(Set<Value> operand, Class<?> type, CallSite site) {
    interpreter.loadEntity(type, site);
    Set<Value> narrowed = new LinkedHashSet<>();
    for (Value value : operand) {
      narrowed.add(
          value instanceof Declared && !type.isAssignableFrom(value.type())
              ? new Declared(type)
              : value);
    }
    return narrowed;
  }

  private boolean isDiagnostic(Node node) {
    return interpreter.diagnostics.isDiagnostic(node, call.isResultDiagnostic());
  }

  private Class<?> loadClass(ClassDesc type) {
    return ApplicationCode.loadClass(type, graph.method.getDeclaringClass());
  }

  private static Set<Value> collectMarkers(List<Set<Value>> operands) {
    return operands.stream().map(Value::collectMarkers).reduce(Set.of(), Value::unite);
  }
}
