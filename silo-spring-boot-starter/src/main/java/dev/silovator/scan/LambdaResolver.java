package dev.silovator.scan;

import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Lambda;
import dev.silovator.scan.Value.SharedField;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the code of a lambda instance, whose hidden class has no class file. The candidates are the
 * lambdas of its host class with the same interface and captured types.
 */
final class LambdaResolver {
  /** {@code fieldName} is that of the first field which is assigned after the creation. */
  private record Candidate(
      InvokeDynamicInstruction factory, String methodName, @Nullable String fieldName) {}

  private LambdaResolver() {}

  /** Returns an empty list unless {@code instance} is a lambda of the application's. */
  static List<Lambda> resolve(Instance instance, ApplicationCode code, BeanIndex beans) {
    Class<?> type = instance.type();
    int suffixIndex = type.getName().indexOf("$$Lambda");
    if (!type.isHidden() || suffixIndex < 0) {
      return List.of();
    }
    Class<?> host =
        ApplicationCode.loadClass(ClassDesc.of(type.getName().substring(0, suffixIndex)), type);
    if (!code.contains(host)) {
      return List.of();
    }
    List<Field> capturedFields =
        Arrays.stream(type.getDeclaredFields())
            .filter(field -> field.getName().startsWith("arg$"))
            .sorted(Comparator.comparing(field -> Integer.valueOf(field.getName().substring(4))))
            .toList();
    List<Candidate> candidates = new ArrayList<>();
    for (MethodModel method : code.parseClass(host).values()) {
      method.code().ifPresent(body -> addCandidates(method, body, candidates));
    }
    List<String> capturedTypes =
        capturedFields.stream().map(field -> field.getType().descriptorString()).toList();
    candidates.removeIf(candidate -> !matches(candidate.factory(), type, capturedTypes));
    SharedField source = instance.source();
    Method factoryMethod = beans.findFactoryMethod(instance.object());
    if (factoryMethod != null) {
      narrow(candidates, candidate -> candidate.methodName().equals(factoryMethod.getName()));
    } else if (source != null) {
      narrow(candidates, candidate -> source.field().getName().equals(candidate.fieldName()));
    }
    List<Set<Value>> captured = new ArrayList<>();
    for (Field field : capturedFields) {
      Object value = FieldAccesses.getCurrentValue(field, instance.object());
      captured.add(
          value == null || field.getType().isPrimitive()
              ? Value.ofType(field.getType())
              : Set.of(new Instance(value, null)));
    }
    return candidates.stream()
        .map(candidate -> new Lambda(host, candidate.factory(), captured))
        .toList();
  }

  private static void addCandidates(MethodModel method, CodeModel body, List<Candidate> result) {
    String methodName = method.methodName().stringValue();
    List<InvokeDynamicInstruction> unassigned = new ArrayList<>();
    for (CodeElement element : body) {
      if (element instanceof InvokeDynamicInstruction factory && Lambda.isFactory(factory)) {
        unassigned.add(factory);
      } else if (element instanceof FieldInstruction field && ForwardSlice.isWrite(field)) {
        unassigned.forEach(
            factory -> result.add(new Candidate(factory, methodName, field.name().stringValue())));
        unassigned.clear();
      }
    }
    unassigned.forEach(factory -> result.add(new Candidate(factory, methodName, null)));
  }

  private static boolean matches(
      InvokeDynamicInstruction factory, Class<?> lambdaClass, List<String> capturedTypes) {
    return ApplicationCode.loadClass(factory.typeSymbol().returnType(), lambdaClass)
            == lambdaClass.getInterfaces()[0]
        && factory.typeSymbol().parameterList().stream()
            .map(ClassDesc::descriptorString)
            .toList()
            .equals(capturedTypes);
  }

  private static void narrow(List<Candidate> candidates, Predicate<Candidate> isPreferred) {
    if (candidates.stream().anyMatch(isPreferred)) {
      candidates.removeIf(isPreferred.negate());
    }
  }
}
