package dev.silovator.scan;

import static java.util.Objects.requireNonNull;

import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The def-use graph of one method: which instructions produce the operands of which others. */
final class MethodGraph {
  final Executable method;

  /** The receiver, if there is one, and the parameters. */
  final List<Node> parameters = new ArrayList<>();

  /** In bytecode order. */
  final List<Node> instructions = new ArrayList<>();

  private final Map<Label, Integer> labelIndexes = new HashMap<>();

  MethodGraph(Executable method, CodeModel code) {
    this.method = method;
    int line = 0;
    for (CodeElement element : code) {
      switch (element) {
        case Instruction instruction ->
            instructions.add(new Node(this, instruction, instructions.size(), line));
        case LabelTarget target -> labelIndexes.put(target.label(), instructions.size());
        case LineNumber number -> line = number.line();
        default -> {}
      }
    }
    FrameState entryState = new FrameState();
    int slot = 0;
    if (!Modifier.isStatic(method.getModifiers())) {
      entryState.setLocal(slot++, addParameter());
    }
    for (Class<?> type : method.getParameterTypes()) {
      entryState.setLocal(slot, addParameter());
      slot += TypeKind.from(type).slotSize();
    }
    Map<Integer, FrameState> targetStates = new HashMap<>();
    boolean changed = true;
    while (changed) {
      changed = propagateStates(entryState.copy(), targetStates, code.exceptionHandlers());
    }
  }

  int getIndex(Label label) {
    return requireNonNull(labelIndexes.get(label));
  }

  private Node addParameter() {
    parameters.add(new Node(this, null, parameters.size(), 0));
    return parameters.getLast();
  }

  /** Runs one pass in bytecode order; returns whether the state of an earlier target changed. */
  private boolean propagateStates(
      FrameState entryState, Map<Integer, FrameState> targetStates, List<ExceptionCatch> handlers) {
    boolean changed = false;
    @Nullable FrameState state = entryState;
    for (Node node : instructions) {
      FrameState targetState = targetStates.get(node.index);
      if (targetState != null) {
        if (state != null) {
          targetState.merge(state);
        }
        state = targetState.copy();
      }
      if (state == null) {
        continue;
      }
      Instruction instruction = requireNonNull(node.instruction);
      state.execute(node, instruction);
      for (ExceptionCatch handler : handlers) {
        int start = getIndex(handler.tryStart());
        if (node.index >= start
            && node.index < getIndex(handler.tryEnd())
            && (node.index == start
                || targetState != null
                || instruction instanceof StoreInstruction)) {
          changed |= mergeState(node, handler.handler(), state.copyForHandler(), targetStates);
        }
      }
      for (Label target : listTargets(instruction)) {
        changed |= mergeState(node, target, state, targetStates);
      }
      if (!fallsThrough(instruction)) {
        state = null;
      }
    }
    return changed;
  }

  private boolean mergeState(
      Node source, Label target, FrameState state, Map<Integer, FrameState> targetStates) {
    int index = getIndex(target);
    FrameState previous = targetStates.putIfAbsent(index, state.copy());
    return (previous == null || previous.merge(state)) && index <= source.index;
  }

  private static List<Label> listTargets(Instruction instruction) {
    return switch (instruction) {
      case BranchInstruction branch -> List.of(branch.target());
      case TableSwitchInstruction table -> listTargets(table.defaultTarget(), table.cases());
      case LookupSwitchInstruction lookup -> listTargets(lookup.defaultTarget(), lookup.cases());
      default -> List.of();
    };
  }

  private static List<Label> listTargets(Label defaultTarget, List<SwitchCase> cases) {
    List<Label> targets = new ArrayList<>(List.of(defaultTarget));
    cases.forEach(switchCase -> targets.add(switchCase.target()));
    return targets;
  }

  private static boolean fallsThrough(Instruction instruction) {
    return switch (instruction) {
      case BranchInstruction branch -> FrameState.countOperands(branch) > 0;
      case ReturnInstruction _,
          ThrowInstruction _,
          TableSwitchInstruction _,
          LookupSwitchInstruction _ ->
          false;
      default -> true;
    };
  }
}
