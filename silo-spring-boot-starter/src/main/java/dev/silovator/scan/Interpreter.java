package dev.silovator.scan;

import dev.silovator.scan.Value.Declared;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Marker;
import java.lang.reflect.Executable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One scan: a context-sensitive abstract interpretation of the application's methods. Each method
 * is evaluated once for each distinct list of arguments.
 */
final class Interpreter {
  /** Beyond this many argument lists for one method, its arguments are generalized. */
  private static final int MAX_CONTEXT_COUNT = 12;

  /**
   * A library that is not known by name is entered this many calls deep. Its deeper code has many
   * paths that the application's arguments never select.
   */
  private static final int MAX_THIRD_PARTY_DEPTH = 4;

  /** Bounds the scan's own stack. */
  private static final int MAX_CALL_DEPTH = 64;

  private static final Logger log = LoggerFactory.getLogger(Interpreter.class);

  private record Context(
      List<Set<Value>> arguments,
      Set<String> exemptions,
      boolean isResultDiagnostic,
      int thirdPartyDepth) {}

  private record Summary(Set<Value> results, boolean accessesDatabase) {}

  final ApplicationCode code;
  final BeanIndex beans;
  final EntityModel entities;
  final Diagnostics diagnostics;
  final Observations observations = new Observations();
  final SharedState sharedState = new SharedState();
  final ThreadLocalAccesses threadLocals = new ThreadLocalAccesses();
  final Dispatcher dispatcher = new Dispatcher(this);

  private final Map<Executable, Map<Context, Summary>> summaries = new HashMap<>();
  private final Set<Executable> activeMethods = new HashSet<>();
  private final Set<Class<?>> loadedEntities = new HashSet<>();

  Interpreter(
      ApplicationCode code, BeanIndex beans, EntityModel entities, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    this.code = code;
    this.beans = beans;
    this.entities = entities;
  }

  /** Returns an interpreter that has no observations, and shares this one's caches. */
  Interpreter createSibling() {
    return new Interpreter(code, beans, entities, diagnostics);
  }

  /** Returns the findings, after adding those that depend on all of the reachable code. */
  List<Finding> collectFindings() {
    threadLocals.addFindings(code, observations);
    sharedState.addFindings(this);
    return observations.listFindings();
  }

  /** Evaluates the body of {@code graph} for {@code call}, and returns its possible results. */
  Set<Value> evaluate(MethodGraph graph, Call call) {
    Executable method = graph.method;
    Set<String> exemptCalls = code.exemptions.findForMethod(method, call.site());
    int thirdPartyDepth = measureThirdPartyDepth(graph, call.site());
    if (exemptCalls == null
        || thirdPartyDepth > MAX_THIRD_PARTY_DEPTH
        || activeMethods.size() > MAX_CALL_DEPTH
        || (call.isConstructor() && isConstructorIgnored(method))) {
      return Value.unite(Value.ofType(call.getReturnType()), call.collectMarkers());
    }
    Map<Context, Summary> contexts = summaries.computeIfAbsent(method, _ -> new HashMap<>());
    boolean isRecursive = activeMethods.contains(method);
    Context context =
        new Context(call.arguments(), exemptCalls, call.isResultDiagnostic(), thirdPartyDepth);
    if (!contexts.containsKey(context) && (isRecursive || contexts.size() >= MAX_CONTEXT_COUNT)) {
      context =
          new Context(
              call.arguments().stream().map(Interpreter::generalize).toList(),
              exemptCalls,
              call.isResultDiagnostic(),
              thirdPartyDepth);
    }
    Summary summary = contexts.get(context);
    if (summary == null) {
      // A recursive call with the same arguments gets this provisional summary.
      contexts.put(context, new Summary(Value.ofType(call.getReturnType()), false));
      activeMethods.add(method);
      int previousAccessCount = observations.databaseAccessCount;
      Set<Value> results = evaluateBody(graph, context, call);
      summary = new Summary(results, observations.databaseAccessCount > previousAccessCount);
      contexts.put(context, summary);
      if (!isRecursive) {
        activeMethods.remove(method);
      }
    } else if (summary.accessesDatabase()) {
      observations.databaseAccessCount++;
    }
    return summary.results();
  }

  /** Evaluates the callbacks that run when an instance of {@code type} is loaded, if it is one. */
  void loadEntity(Class<?> type, CallSite site) {
    if (entities.isManaged(type) && loadedEntities.add(type)) {
      for (EntityModel.Callback callback : entities.listLoadCallbacks(type)) {
        dispatcher.dispatch(Call.of(callback.method(), new Declared(callback.receiver()), site));
      }
    }
  }

  List<Class<?>> listLoadedEntities() {
    return List.copyOf(loadedEntities);
  }

  private Set<Value> evaluateBody(MethodGraph graph, Context context, Call call) {
    try {
      return new MethodEvaluator(this, graph, context.arguments(), call, context.exemptions())
          .evaluate();
    } catch (RuntimeException | LinkageError e) {
      // Code that the scan cannot analyze may be ordinary, so it must not fail the start.
      log.warn(
          "Could not scan {}. If it reads anything but SQL, give its presenters a refresh period.",
          graph.method,
          e);
      return Value.ofType(call.getReturnType());
    }
  }

  /** Returns the number of consecutive third-party frames that end with {@code graph}. */
  private int measureThirdPartyDepth(MethodGraph graph, @Nullable CallSite site) {
    if (!code.isThirdParty(graph.method.getDeclaringClass())) {
      return 0;
    }
    Node caller = site == null ? null : site.node();
    return site == null || caller == null
        ? 1
        : 1 + measureThirdPartyDepth(caller.graph, site.caller());
  }

  /** An entity's constructor initializes a new row, and an exception's ends the build. */
  private boolean isConstructorIgnored(Executable constructor) {
    Class<?> type = constructor.getDeclaringClass();
    return entities.isEntityOrSuperclass(type) || Throwable.class.isAssignableFrom(type);
  }

  /** Maps {@code values} into a finite set, which bounds the number of contexts. */
  private static Set<Value> generalize(Set<Value> values) {
    Set<Value> generalized = new LinkedHashSet<>(Value.collectMarkers(values));
    for (Value value : values) {
      generalized.add(
          value instanceof Marker || (value instanceof Instance instance && !instance.isConstant())
              ? value
              : new Declared(value.type()));
    }
    return generalized;
  }
}
