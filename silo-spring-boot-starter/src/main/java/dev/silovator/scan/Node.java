package dev.silovator.scan;

import java.lang.classfile.Instruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An instruction or a parameter in the def-use graph of a method. */
final class Node {
  final MethodGraph graph;

  /** Null for a parameter. */
  final @Nullable Instruction instruction;

  /** The index of the instruction, or of the parameter with the receiver at 0. */
  final int index;

  final int line;

  /** For each operand, the nodes that can produce it. */
  final List<Set<Node>> operands = new ArrayList<>(2);

  final Set<Node> users = new LinkedHashSet<>(2);

  private @Nullable Boolean isDiagnosticSink;

  Node(MethodGraph graph, @Nullable Instruction instruction, int index, int line) {
    this.graph = graph;
    this.instruction = instruction;
    this.index = index;
    this.line = line;
  }

  void addOperand(int operandIndex, Set<Node> producers) {
    while (operands.size() <= operandIndex) {
      operands.add(new LinkedHashSet<>(2));
    }
    operands.get(operandIndex).addAll(producers);
    for (Node producer : producers) {
      producer.users.add(this);
    }
  }

  /** Resolves a class that the instruction names. */
  Class<?> loadClass(ClassDesc type) {
    return ApplicationCode.loadClass(type, graph.method.getDeclaringClass());
  }

  /** Returns whether this is a call that only logs or measures its arguments. */
  boolean isDiagnosticSink() {
    if (isDiagnosticSink == null) {
      isDiagnosticSink =
          instruction instanceof InvokeInstruction invoke
              && CallRules.isDiagnosticSink(this, invoke);
    }
    return isDiagnosticSink;
  }

  /** Returns the producers of an operand, looking through local variables and casts. */
  Set<Node> findOrigins(int operandIndex) {
    Set<Node> visited = new LinkedHashSet<>();
    collectProducers(operandIndex, visited);
    visited.removeIf(Node::isCopy);
    return visited;
  }

  private void collectProducers(int operandIndex, Set<Node> visited) {
    for (Node producer : operands.get(operandIndex)) {
      if (visited.add(producer) && producer.isCopy()) {
        producer.collectProducers(0, visited);
      }
    }
  }

  private boolean isCopy() {
    return instruction instanceof LoadInstruction
        || instruction instanceof StoreInstruction
        || instruction instanceof TypeCheckInstruction;
  }
}
