package dev.silovator.scan;

import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * Decides whether a value is diagnostic: it flows only into logging, metrics or exception messages,
 * and so cannot change a document. Caches the answers that cross a method's boundary.
 */
final class Diagnostics {
  /** The depth of helper methods through which a value is followed. */
  private static final int MAX_CALL_DEPTH = 16;

  private record ValueKey(Node node, boolean isReturnDiagnostic) {}

  private final ApplicationCode code;
  private final BeanIndex beans;
  private final Map<Object, Boolean> answers = new HashMap<>();
  private int callDepth;

  Diagnostics(ApplicationCode code, BeanIndex beans) {
    this.code = code;
    this.beans = beans;
  }

  /**
   * Returns whether {@code node} is diagnostic. An instruction must have a result that is used.
   *
   * @param isReturnDiagnostic whether the result of the node's method is diagnostic
   */
  boolean isDiagnostic(Node node, boolean isReturnDiagnostic) {
    return memoize(
        new ValueKey(node, isReturnDiagnostic),
        () -> new ForwardSlice(this, isReturnDiagnostic).isDiagnostic(node));
  }

  /** Returns whether all effects of the method are diagnostic. */
  boolean isMethodDiagnostic(MethodGraph graph) {
    return memoize(
        graph,
        () ->
            graph.instructions.stream()
                .allMatch(new ForwardSlice(this, false)::isEffectDiagnostic));
  }

  /** Returns whether the field is private and is read, in its nest, only for diagnostics. */
  boolean isFieldDiagnostic(Node write, FieldInstruction written) {
    Field field =
        code.findField(write.loadClass(written.owner().asSymbol()), written.name().stringValue());
    return field != null
        && Modifier.isPrivate(field.getModifiers())
        && !field.getDeclaringClass().isRecord()
        && !code.isThirdParty(field.getDeclaringClass())
        && memoize(field, () -> areReadsDiagnostic(field));
  }

  List<MethodGraph> findTargets(Node call, InvokeInstruction invoke) {
    return findTargets(
        call, invoke.owner().asSymbol(), invoke.name().stringValue(), invoke.typeSymbol());
  }

  /** Returns the application's method that a call names, or its implementations in beans. */
  List<MethodGraph> findTargets(Node call, ClassDesc ownerType, String name, MethodTypeDesc type) {
    Class<?> owner = call.loadClass(ownerType);
    if (!code.contains(owner) || name.equals(ConstantDescs.INIT_NAME)) {
      return List.of();
    }
    MethodGraph graph = code.getGraph(code.findMethod(owner, name, type));
    return graph != null
        ? List.of(graph)
        : beans.findTargetClasses(owner).stream()
            .map(target -> code.getGraph(code.findMethod(target, name, type)))
            .filter(Objects::nonNull)
            .toList();
  }

  private boolean areReadsDiagnostic(Field field) {
    List<Node> reads =
        code.listNestGraphs(field.getDeclaringClass()).stream()
            .flatMap(graph -> graph.instructions.stream())
            .filter(node ->
                node.instruction instanceof FieldInstruction read
                    && !ForwardSlice.isWrite(read)
                    && read.name().equalsString(field.getName())
                    && node.loadClass(read.owner().asSymbol()) == field.getDeclaringClass())
            .toList();
    return !reads.isEmpty() && reads.stream().allMatch(read -> isDiagnostic(read, false));
  }

  /** A question that depends on its own answer gets the conservative one, false. */
  private boolean memoize(Object key, BooleanSupplier question) {
    Boolean answer = answers.get(key);
    if (answer != null || callDepth >= MAX_CALL_DEPTH) {
      return Boolean.TRUE.equals(answer);
    }
    answers.put(key, false);
    callDepth++;
    try {
      boolean isDiagnostic = question.getAsBoolean();
      answers.put(key, isDiagnostic);
      return isDiagnostic;
    } finally {
      callDepth--;
    }
  }
}
