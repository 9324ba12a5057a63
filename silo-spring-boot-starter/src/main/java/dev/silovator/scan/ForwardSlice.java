package dev.silovator.scan;

import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Follows the uses of a value within one method, to answer one question of {@link Diagnostics}. */
final class ForwardSlice {
  private final Diagnostics diagnostics;
  private final boolean isReturnDiagnostic;
  private final Set<Node> visited = new HashSet<>();

  ForwardSlice(Diagnostics diagnostics, boolean isReturnDiagnostic) {
    this.diagnostics = diagnostics;
    this.isReturnDiagnostic = isReturnDiagnostic;
  }

  boolean isDiagnostic(Node node) {
    return switch (node.instruction) {
      case null -> areUsesDiagnostic(node);
      case InvokeInstruction invoke when isConstructor(invoke) -> isLocalObjectDiagnostic(node);
      default -> isResultDiagnostic(node);
    };
  }

  private boolean isResultDiagnostic(Node node) {
    return !node.users.isEmpty() && areUsesDiagnostic(node);
  }

  private boolean areUsesDiagnostic(Node producer) {
    if (visited.add(producer)) {
      for (Node user : producer.users) {
        for (int i = 0; i < user.operands.size(); i++) {
          if (user.operands.get(i).contains(producer) && !isUseDiagnostic(user, i)) {
            visited.remove(producer);
            return false;
          }
        }
      }
    }
    return true;
  }

  private boolean isUseDiagnostic(Node user, int operandIndex) {
    return switch (user.instruction) {
      case InvokeInstruction invoke -> isArgumentDiagnostic(user, invoke, operandIndex);
      case InvokeDynamicInstruction factory when Value.Lambda.isFactory(factory) -> {
        DirectMethodHandleDesc target = Value.Lambda.getImplementation(factory);
        yield isResultDiagnostic(user)
            || testTargets(
                diagnostics.findTargets(
                    user,
                    target.owner(),
                    target.methodName(),
                    MethodTypeDesc.ofDescriptor(target.lookupDescriptor())),
                graph -> diagnostics.isDiagnostic(graph.parameters.get(operandIndex), false));
      }
      case ArrayStoreInstruction _ -> operandIndex == 0 || isLocalObjectDiagnostic(user);
      case BranchInstruction _ -> isBranchDiagnostic(user);
      case FieldInstruction field when isWrite(field) -> diagnostics.isFieldDiagnostic(user, field);
      case ReturnInstruction _ -> isReturnDiagnostic;
      case ThrowInstruction _ -> true;
      case TableSwitchInstruction _, LookupSwitchInstruction _ -> false;
      case null, default -> areUsesDiagnostic(user);
    };
  }

  private boolean isArgumentDiagnostic(Node call, InvokeInstruction invoke, int operandIndex) {
    if (call.isDiagnosticSink()) {
      return true;
    }
    boolean isReceiver = operandIndex == 0 && invoke.opcode() != Opcode.INVOKESTATIC;
    if (isConstructor(invoke)) {
      return isReceiver
          || Throwable.class.isAssignableFrom(call.loadClass(invoke.owner().asSymbol()))
          || isLocalObjectDiagnostic(call);
    }
    List<MethodGraph> targets = diagnostics.findTargets(call, invoke);
    if (targets.isEmpty()) {
      if (call.users.isEmpty() && invoke.name().equalsString("requireNonNull")) {
        return true;
      }
      return isAppend(invoke)
          ? (isReceiver || isLocalObjectDiagnostic(call)) && areUsesDiagnostic(call)
          : isResultDiagnostic(call);
    }
    boolean isResultDiagnostic = areUsesDiagnostic(call);
    // The receiver selects the implementation, so it affects the result even if it is not read.
    return (isResultDiagnostic || !isReceiver)
        && testTargets(
            targets,
            graph ->
                diagnostics.isDiagnostic(graph.parameters.get(operandIndex), isResultDiagnostic));
  }

  /** Returns whether operand 0 of {@code user} is created in this method for diagnostics only. */
  private boolean isLocalObjectDiagnostic(Node user) {
    Set<Node> origins = user.findOrigins(0);
    return !origins.isEmpty()
        && origins.stream()
            .allMatch(origin ->
                switch (origin.instruction) {
                  case NewObjectInstruction _, NewReferenceArrayInstruction _ ->
                      origin.users.size() > 1 && areUsesDiagnostic(origin);
                  case InvokeInstruction invoke when isAppend(invoke) ->
                      origin.index < user.index && isLocalObjectDiagnostic(origin);
                  case null, default -> false;
                });
  }

  /** Returns whether the code that is conditional on {@code branch} has only diagnostic effects. */
  private boolean isBranchDiagnostic(Node branch) {
    if (!visited.add(branch)) {
      return true;
    }
    List<Node> instructions = branch.graph.instructions;
    int end = branch.index + 1;
    for (int i = branch.index; i < end; i++) {
      Node node = instructions.get(i);
      boolean isDiagnostic;
      if (node.instruction instanceof BranchInstruction jump) {
        int target = branch.graph.getIndex(jump.target());
        end = Math.max(end, target);
        isDiagnostic = target > branch.index;
      } else {
        end = node.instruction instanceof ReturnInstruction ? instructions.size() : end;
        isDiagnostic = isEffectDiagnostic(node);
      }
      if (!isDiagnostic) {
        visited.remove(branch);
        return false;
      }
    }
    return true;
  }

  boolean isEffectDiagnostic(Node node) {
    return switch (node.instruction) {
      case InvokeInstruction invoke ->
          node.isDiagnosticSink()
              || (isConstructor(invoke) ? isLocalObjectDiagnostic(node) : isResultDiagnostic(node))
              || testTargets(
                  diagnostics.findTargets(node, invoke), diagnostics::isMethodDiagnostic);
      case ReturnInstruction _ -> node.operands.isEmpty() || isReturnDiagnostic;
      case ArrayStoreInstruction _ -> isLocalObjectDiagnostic(node);
      case FieldInstruction field when isWrite(field) -> diagnostics.isFieldDiagnostic(node, field);
      case ThrowInstruction _, TableSwitchInstruction _, LookupSwitchInstruction _ -> false;
      case null, default -> areUsesDiagnostic(node);
    };
  }

  private static boolean testTargets(List<MethodGraph> targets, Predicate<MethodGraph> predicate) {
    return !targets.isEmpty() && targets.stream().allMatch(predicate);
  }

  private static boolean isConstructor(InvokeInstruction invoke) {
    return invoke.name().equalsString(ConstantDescs.INIT_NAME);
  }

  private static boolean isAppend(InvokeInstruction invoke) {
    return invoke.owner().asInternalName().startsWith("java/lang/StringBu")
        && invoke.name().equalsString("append");
  }

  static boolean isWrite(FieldInstruction field) {
    return field.opcode() == Opcode.PUTFIELD || field.opcode() == Opcode.PUTSTATIC;
  }
}
