package dev.silovator.scan;

import dev.silovator.scan.Finding.Kind;
import dev.silovator.scan.Value.Declared;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.SharedField;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.core.ResolvableType;

/** Finds each ThreadLocal or ScopedValue that the reachable code reads and does not set. */
final class ThreadLocalAccesses {
  /** Classes that are kept per thread because they are expensive and not thread-safe. */
  private static final Pattern SCRATCH_CLASS =
      Pattern.compile(
          "\\[.*|java\\.(text|nio|security|io|util\\.(regex|zip|random))\\.(?!Principal).*|javax\\.(crypto|xml|script)\\..*"
              + "|java\\.lang\\.StringBu.*|java\\.util\\.(\\w*Calendar|\\w*Random|Formatter)"
              + "|.*(Format|Formatter|Parser|Renderer|Mapper|Buffer|Encoder|Decoder|Transliterator|Kryo)");

  private final Map<Value, CallSite> reads = new LinkedHashMap<>();
  private final Set<Value> writes = new HashSet<>();

  void record(Call call) {
    boolean isThreadLocal = ThreadLocal.class.isAssignableFrom(call.owner());
    if (!isThreadLocal
        && call.owner() != ScopedValue.class
        && call.owner() != ScopedValue.Carrier.class) {
      return;
    }
    if (call.name().equals("where")) {
      writes.addAll(call.getParameter(0));
    } else if (call.name().equals("set")) {
      call.getReceiver().stream()
          .filter(variable -> !isDefaultAssignment(variable, call))
          .forEach(writes::add);
    } else if (call.owner() != ScopedValue.Carrier.class
        && call.name().matches("get|isBound|orElse|orElseThrow")) {
      call.getReceiver().stream()
          .filter(variable -> variable instanceof Instance || variable instanceof Declared)
          .filter(variable -> !isExempt(variable, call.site()))
          .forEach(variable -> reads.putIfAbsent(variable, call.site()));
    }
  }

  void addFindings(ApplicationCode code, Observations observations) {
    reads.forEach((variable, site) -> {
      SharedField source = variable instanceof Instance instance ? instance.source() : null;
      if (!writes.contains(variable)
          && (source == null || canHoldContext(variable, source.field(), code))) {
        observations.addFinding(
            Kind.CALLER_CONTEXT,
            source == null ? variable.type().getSimpleName() : source.describe(),
            site);
      }
    });
  }

  private static boolean isExempt(Value variable, CallSite site) {
    return variable instanceof Instance(_, SharedField source)
        && source != null
        && site.isExempt(source.field().getDeclaringClass(), source.field().getName());
  }

  /**
   * Recognizes {@code if (get() == null) set(CONSTANT)}, which still returns the caller's value.
   */
  private boolean isDefaultAssignment(Value variable, Call call) {
    CallSite read = reads.get(variable);
    Node readNode = read == null ? null : read.node();
    Node writeNode = call.site().node();
    return readNode != null
        && writeNode != null
        && readNode.graph.equals(writeNode.graph)
        && !call.getParameter(0).isEmpty()
        && call.getParameter(0).stream().allMatch(Instance.class::isInstance);
  }

  /**
   * A private variable with an initial value that nothing sets or removes is a per-thread cache.
   */
  private static boolean canHoldContext(Value variable, Field field, ApplicationCode code) {
    Class<?> valueType =
        ResolvableType.forField(field).as(ThreadLocal.class).getGeneric().toClass();
    if (SCRATCH_CLASS.matcher(valueType.getName()).matches()) {
      return false;
    }
    boolean hasInitialValue = variable.type().getSimpleName().equals("SuppliedThreadLocal");
    return !hasInitialValue
        || !Modifier.isPrivate(field.getModifiers())
        || Map.class.isAssignableFrom(valueType)
        || Deque.class.isAssignableFrom(valueType)
        || code.listNestGraphs(field.getDeclaringClass()).stream()
            .flatMap(graph -> graph.instructions.stream())
            .anyMatch(node -> isAssignment(node, field));
  }

  private static boolean isAssignment(Node node, Field field) {
    return node.instruction instanceof InvokeInstruction invoke
        && invoke.name().stringValue().matches("set.*|remove|clear|add|put")
        && !node.operands.isEmpty()
        && isReadOf(node, field);
  }

  /** Returns whether the receiver of {@code call} is the variable, or the value that it holds. */
  private static boolean isReadOf(Node call, Field field) {
    return call.findOrigins(0).stream()
        .anyMatch(origin ->
            switch (origin.instruction) {
              case FieldInstruction read -> read.name().equalsString(field.getName());
              case InvokeInstruction get ->
                  get.name().equalsString("get")
                      && origin.index < call.index
                      && !origin.operands.isEmpty()
                      && isReadOf(origin, field);
              case null, default -> false;
            });
  }
}
