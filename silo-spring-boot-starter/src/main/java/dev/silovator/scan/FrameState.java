package dev.silovator.scan;

import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The local variables and the operand stack at one instruction, as the nodes that define them. */
final class FrameState {
  /** A stack entry; a long or a double is one entry of two slots. */
  private record Operand(Set<Node> producers, int slotCount) {}

  private final Map<Integer, Set<Node>> locals = new HashMap<>();
  private final List<Operand> stack = new ArrayList<>();

  void setLocal(int slot, Node producer) {
    locals.put(slot, Set.of(producer));
  }

  FrameState copy() {
    FrameState copy = new FrameState();
    copy.locals.putAll(locals);
    copy.stack.addAll(stack);
    return copy;
  }

  /** Returns the state at an exception handler, whose stack holds only the exception. */
  FrameState copyForHandler() {
    FrameState copy = new FrameState();
    copy.locals.putAll(locals);
    copy.stack.add(new Operand(Set.of(), 1));
    return copy;
  }

  /** Adds the producers of {@code other}, and returns whether any was new. */
  boolean merge(FrameState other) {
    boolean changed = false;
    for (Map.Entry<Integer, Set<Node>> local : other.locals.entrySet()) {
      Set<Node> producers = locals.getOrDefault(local.getKey(), Set.of());
      if (!producers.containsAll(local.getValue())) {
        locals.put(local.getKey(), unite(producers, local.getValue()));
        changed = true;
      }
    }
    for (int i = 0; i < stack.size(); i++) {
      Operand operand = stack.get(i);
      Set<Node> added = other.stack.get(i).producers();
      if (!operand.producers().containsAll(added)) {
        stack.set(i, new Operand(unite(operand.producers(), added), operand.slotCount()));
        changed = true;
      }
    }
    return changed;
  }

  /** Applies the stack effect of {@code instruction}, and links {@code node} to its operands. */
  void execute(Node node, Instruction instruction) {
    switch (instruction) {
      case LoadInstruction load -> {
        node.addOperand(0, locals.getOrDefault(load.slot(), Set.of()));
        apply(node, 0, load.typeKind());
      }
      case StoreInstruction store -> {
        apply(node, 1, TypeKind.VOID);
        setLocal(store.slot(), node);
      }
      case IncrementInstruction increment -> {
        node.addOperand(0, locals.getOrDefault(increment.slot(), Set.of()));
        setLocal(increment.slot(), node);
      }
      case FieldInstruction field -> {
        TypeKind type = TypeKind.from(field.typeSymbol());
        switch (field.opcode()) {
          case GETSTATIC -> apply(node, 0, type);
          case GETFIELD -> apply(node, 1, type);
          case PUTSTATIC -> apply(node, 1, TypeKind.VOID);
          default -> apply(node, 2, TypeKind.VOID);
        }
      }
      case InvokeInstruction invoke ->
          applyCall(node, invoke.opcode() == Opcode.INVOKESTATIC ? 0 : 1, invoke.typeSymbol());
      case InvokeDynamicInstruction invoke -> applyCall(node, 0, invoke.typeSymbol());
      case ConstantInstruction constant -> apply(node, 0, constant.typeKind());
      case ArrayLoadInstruction load -> apply(node, 2, load.typeKind());
      case ArrayStoreInstruction _ -> apply(node, 3, TypeKind.VOID);
      case BranchInstruction branch -> apply(node, countOperands(branch), TypeKind.VOID);
      case ConvertInstruction convert -> apply(node, 1, convert.toType());
      case OperatorInstruction operator -> {
        switch (operator.opcode()) {
          case ARRAYLENGTH, INEG, LNEG, FNEG, DNEG -> apply(node, 1, operator.typeKind());
          case LCMP, FCMPL, FCMPG, DCMPL, DCMPG -> apply(node, 2, TypeKind.INT);
          default -> apply(node, 2, operator.typeKind());
        }
      }
      case NewObjectInstruction _ -> apply(node, 0, TypeKind.REFERENCE);
      case NewMultiArrayInstruction array -> apply(node, array.dimensions(), TypeKind.REFERENCE);
      case NewPrimitiveArrayInstruction _, NewReferenceArrayInstruction _, TypeCheckInstruction _ ->
          apply(node, 1, TypeKind.REFERENCE);
      case ReturnInstruction exit ->
          apply(node, exit.typeKind() == TypeKind.VOID ? 0 : 1, TypeKind.VOID);
      case ThrowInstruction _,
          MonitorInstruction _,
          TableSwitchInstruction _,
          LookupSwitchInstruction _ ->
          apply(node, 1, TypeKind.VOID);
      case StackInstruction _ -> rearrangeStack(instruction.opcode());
      default -> {}
    }
  }

  static int countOperands(BranchInstruction branch) {
    String name = branch.opcode().name();
    return name.startsWith("GOTO") ? 0 : name.startsWith("IF_") ? 2 : 1;
  }

  private void applyCall(Node node, int receiverCount, MethodTypeDesc type) {
    apply(node, receiverCount + type.parameterCount(), TypeKind.from(type.returnType()));
  }

  private void apply(Node node, int operandCount, TypeKind resultType) {
    for (int i = operandCount - 1; i >= 0; i--) {
      node.addOperand(i, stack.removeLast().producers());
    }
    if (resultType != TypeKind.VOID) {
      stack.add(new Operand(Set.of(node), resultType.slotSize()));
    }
  }

  private void rearrangeStack(Opcode opcode) {
    switch (opcode) {
      case POP -> popSlots(1);
      case POP2 -> popSlots(2);
      case DUP -> duplicateSlots(1, 0);
      case DUP_X1 -> duplicateSlots(1, 1);
      case DUP_X2 -> duplicateSlots(1, 2);
      case DUP2 -> duplicateSlots(2, 0);
      case DUP2_X1 -> duplicateSlots(2, 1);
      case DUP2_X2 -> duplicateSlots(2, 2);
      default -> stack.add(stack.remove(stack.size() - 2)); // SWAP
    }
  }

  private void duplicateSlots(int slotCount, int skippedSlotCount) {
    List<Operand> top = popSlots(slotCount);
    List<Operand> skipped = popSlots(skippedSlotCount);
    stack.addAll(top);
    stack.addAll(skipped);
    stack.addAll(top);
  }

  private List<Operand> popSlots(int slotCount) {
    List<Operand> popped = new ArrayList<>(2);
    for (int remaining = slotCount; remaining > 0; remaining -= popped.getFirst().slotCount()) {
      popped.addFirst(stack.removeLast());
    }
    return popped;
  }

  private static Set<Node> unite(Set<Node> first, Set<Node> second) {
    Set<Node> union = new LinkedHashSet<>(first);
    union.addAll(second);
    return union;
  }
}
