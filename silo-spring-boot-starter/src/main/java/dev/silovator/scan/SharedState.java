package dev.silovator.scan;

import dev.silovator.scan.Finding.Kind;
import dev.silovator.scan.Value.Allocation;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Marker;
import dev.silovator.scan.Value.SharedField;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds hand-made caches: state in a bean or a static field that the reachable code reads, and that
 * it or the state's owner fills with query results. A location is a {@link SharedField}, or the
 * {@link Instance} of a container.
 */
final class SharedState {
  private static final Pattern MUTATOR =
      Pattern.compile("(put|add|offer|push|set|lazySet|replace|compareAndSet|getAndSet).*");

  private static final Pattern LOADER =
      Pattern.compile("compute.*|merge|get|getAll|updateAndGet|getAndUpdate|orElseSet");

  private static final Pattern CONTAINER_CLASS =
      Pattern.compile(
          "java\\.util\\.(concurrent\\.atomic\\..*|Optional|Properties)|java\\.lang\\.(StableValue|ref\\..*)|jdk\\.internal\\.lang\\.stable\\..*"
              + "|com\\.github\\.benmanes\\..*|com\\.google\\.common\\.(cache|collect)\\..*|org\\.springframework\\.util\\.ConcurrentLruCache");

  private record Read(String name, CallSite site) {}

  private final Map<Object, Read> reads = new LinkedHashMap<>();
  private final Set<Object> filledLocations = new HashSet<>();

  void recordRead(SharedField shared, @Nullable Instance value, CallSite site) {
    int modifiers = shared.field().getModifiers();
    boolean isContainer = value != null && isContainer(value.object());
    boolean isConstant = Modifier.isFinal(modifiers) && Modifier.isStatic(modifiers);
    if ((isConstant && !isContainer)
        || site.isExempt(shared.field().getDeclaringClass(), shared.field().getName())
        || isOnlyMutated(site.node())) {
      return;
    }
    Read read = new Read(shared.describe(), site);
    reads.putIfAbsent(shared, read);
    if (value != null && isContainer) {
      reads.putIfAbsent(value, read);
    }
  }

  void recordWrite(SharedField shared, Set<Value> written) {
    if (isQueryResult(written)) {
      filledLocations.add(shared);
    }
  }

  /** Records that {@code element} is stored in one of {@code containers}. */
  void recordMutation(Set<Value> containers, Set<Value> element) {
    for (Value container : containers) {
      if (container instanceof Allocation allocation) {
        allocation.markers = Value.unite(allocation.markers, Value.collectMarkers(element));
      } else if (container instanceof Instance && isQueryResult(element)) {
        filledLocations.add(container);
      }
    }
  }

  /** Records a library call, whose callbacks returned values with {@code callbackMarkers}. */
  void recordCall(Call call, Set<Value> callbackMarkers, boolean hasDatabaseCallback) {
    int parameterCount = call.type().parameterCount();
    Node node = call.site().node();
    for (Value receiver : call.getReceiver()) {
      if (!(receiver instanceof Instance container) || !isContainer(container.object())) {
        continue;
      }
      boolean isMutator = MUTATOR.matcher(call.name()).matches();
      if (container.source() == null && !isMutator) {
        reads.putIfAbsent(container, new Read(call.owner().getSimpleName() + " bean", call.site()));
      }
      boolean isPure = node != null && isPureMemoization(node);
      if (LOADER.matcher(call.name()).matches()
          && (hasDatabaseCallback || (isQueryResult(callbackMarkers) && !isPure))) {
        filledLocations.add(container);
      } else if (isMutator && parameterCount > 0 && !isPure) {
        recordMutation(Set.of(container), call.getParameter(parameterCount - 1));
      }
    }
  }

  void addFindings(Interpreter interpreter) {
    // A separate interpreter, because the presenter does not run the methods that fill the cache.
    Interpreter owners = interpreter.createSibling();
    Set<Object> scannedOwners = new HashSet<>();
    reads.forEach((location, read) -> {
      if (!filledLocations.contains(location) && canHoldData(location, interpreter)) {
        evaluateOwners(location, owners, scannedOwners);
      }
      if (filledLocations.contains(location)
          || owners.sharedState.filledLocations.contains(location)) {
        interpreter.observations.addFinding(Kind.CACHE, read.name(), read.site());
      }
    });
  }

  /** Excludes injected collaborators, so that their owners need no second scan. */
  private static boolean canHoldData(Object location, Interpreter interpreter) {
    if (!(location instanceof SharedField shared)) {
      return true;
    }
    Instance owner = shared.owner();
    Object value =
        FieldAccesses.getCurrentValue(shared.field(), owner == null ? null : owner.object());
    return value == null
        || isContainer(value)
        || !(interpreter.beans.isBean(value) || interpreter.code.isSqlClient(value.getClass()));
  }

  private static void evaluateOwners(Object location, Interpreter owners, Set<Object> scanned) {
    if (location instanceof SharedField shared) {
      Instance owner = shared.owner();
      if (owner == null) {
        Class<?> type = shared.field().getDeclaringClass();
        evaluateMethods(new Value.Declared(type), owners, scanned);
      } else {
        evaluateOwners(owner, owners, scanned);
      }
    } else if (location instanceof Instance instance) {
      evaluateMethods(instance, owners, scanned);
      SharedField source = instance.source();
      Method factoryMethod = owners.beans.findFactoryMethod(instance.object());
      if (!owners.beans.isBean(instance.object())) {
        if (source != null) {
          evaluateOwners(source, owners, scanned);
        }
      } else if (isContainer(instance.object()) || hasMutator(instance.type(), owners)) {
        owners
            .beans
            .findDependents(instance.object())
            .forEach(dependent -> evaluateMethods(dependent, owners, scanned));
      }
      if (factoryMethod != null && isContainer(instance.object())) {
        Value configuration = new Value.Declared(factoryMethod.getDeclaringClass());
        owners.sharedState.recordMutation(
            Set.of(instance),
            owners.dispatcher.callDirectly(Call.of(factoryMethod, configuration, CallSite.ENTRY)));
      }
    }
  }

  /** Returns whether other beans can store values in an instance of {@code type}. */
  private static boolean hasMutator(Class<?> type, Interpreter owners) {
    return owners.code.listMethods(type).stream()
        .anyMatch(method ->
            method instanceof Method
                && method.getParameterCount() > 0
                && !Modifier.isPrivate(method.getModifiers())
                && method.getName().matches("(put|add|set|replace|update|store|cache|re).*"));
  }

  private static void evaluateMethods(Value owner, Interpreter owners, Set<Object> scanned) {
    Value target = owners.beans.unwrap(owner);
    if (!scanned.add(target)) {
      return;
    }
    for (Class<?> type : owners.code.getSupertypes(target.type())) {
      if (!owners.code.contains(type) || owners.code.isThirdParty(type)) {
        continue;
      }
      for (Executable method : owners.code.listMethods(type)) {
        MethodGraph graph = method.isSynthetic() ? null : owners.code.getGraph(method);
        if (graph != null) {
          owners.evaluate(graph, Call.of(method, target, CallSite.ENTRY));
        }
      }
    }
  }

  /** Returns whether the value that {@code read} produces is only the receiver of mutators. */
  private static boolean isOnlyMutated(@Nullable Node read) {
    return read != null
        && !read.users.isEmpty()
        && read.users.stream()
            .allMatch(user ->
                user.instruction instanceof InvokeInstruction invoke
                    && invoke.opcode() != Opcode.INVOKESTATIC
                    && user.operands.getFirst().contains(read)
                    && user.users.isEmpty()
                    && MUTATOR.matcher(invoke.name().stringValue()).matches());
  }

  /** Recognizes {@code put(key, function(key))}, which is valid whatever the key came from. */
  private static boolean isPureMemoization(Node put) {
    return put.operands.size() == 3
        && isFunctionOfKey(put, 2, put.findOrigins(1), new LinkedHashSet<>());
  }

  private static boolean isFunctionOfKey(Node user, int index, Set<Node> key, Set<Node> visited) {
    for (Node origin : user.findOrigins(index)) {
      if (key.contains(origin) || !visited.add(origin)) {
        continue;
      }
      boolean isPure =
          switch (origin.instruction) {
            case null -> false;
            case FieldInstruction field -> field.opcode() == Opcode.GETSTATIC;
            case InvokeInstruction invoke ->
                invoke.opcode() == Opcode.INVOKESTATIC
                    || invoke.owner().asInternalName().equals("java/lang/String");
            default -> !origin.operands.isEmpty() || origin.instruction.opcode() != Opcode.NEW;
          };
      for (int i = 0; isPure && i < origin.operands.size(); i++) {
        isPure = isFunctionOfKey(origin, i, key, visited);
      }
      if (!isPure) {
        return false;
      }
    }
    return true;
  }

  private static boolean isContainer(Object object) {
    return object instanceof Map<?, ?>
        || object instanceof Collection<?>
        || object instanceof Object[]
        || (object instanceof Supplier<?> && !object.getClass().isHidden())
        || CONTAINER_CLASS.matcher(object.getClass().getName()).matches();
  }

  private static boolean isQueryResult(Set<Value> values) {
    return Value.collectMarkers(values).contains(Marker.QUERY_RESULT);
  }
}
