package dev.silovator.scan;

import dev.silovator.scan.Finding.Kind;
import dev.silovator.scan.Value.Instance;
import dev.silovator.scan.Value.Marker;
import java.lang.classfile.instruction.InvokeInstruction;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Recognizes reads of the system clock, and evaluates the zones and clocks that they take. */
final class ClockReads {
  private static final Set<String> DATE_CLASSES =
      Set.of("LocalDate", "Year", "YearMonth", "MonthDay");

  private ClockReads() {}

  /** Returns the result of {@code call} if it concerns the clock or a zone, and otherwise null. */
  static @Nullable Set<Value> evaluate(Call call, Observations observations) {
    Class<?> owner = call.owner();
    String name = call.name();
    Set<Value> unknownResult = Value.ofType(call.getReturnType());
    if (owner == ZoneId.class || owner == ZoneOffset.class) {
      return evaluateZone(call);
    }
    if (InstantSource.class.isAssignableFrom(owner)) {
      if (!name.equals("instant") && !name.equals("millis")) {
        return evaluateClock(call);
      }
      addFindings(Kind.SYSTEM_TIME, call.getReceiver(), call, observations);
      return unknownResult;
    }
    boolean isJavaTime = owner.getPackageName().startsWith("java.time");
    if (isJavaTime && (name.equals("now") || name.equals("dateNow"))) {
      boolean isDate =
          DATE_CLASSES.contains(owner.getSimpleName())
              || owner.getPackageName().equals("java.time.chrono");
      addFindings(
          isDate ? Kind.SYSTEM_DATE : Kind.SYSTEM_TIME,
          call.type().parameterCount() == 0
              ? Set.of(new Instance(ZoneId.systemDefault(), null))
              : call.getParameter(0),
          call,
          observations);
      return unknownResult;
    }
    if (readsSystemTime(call)) {
      observations.addFinding(Kind.SYSTEM_TIME, call.describe(), call.site());
      return unknownResult;
    }
    return null;
  }

  private static boolean readsSystemTime(Call call) {
    boolean hasNoPrimitives =
        call.type().parameterList().stream().noneMatch(type -> type.isPrimitive());
    boolean hasNoParameters = call.type().parameterCount() == 0;
    return switch (call.owner().getName() + "." + call.name()) {
      case "java.lang.System.currentTimeMillis" -> true;
      case "java.util.Date.<init>" -> hasNoParameters;
      case "java.util.Calendar.getInstance",
          "java.util.GregorianCalendar.getInstance",
          "java.util.GregorianCalendar.<init>" ->
          hasNoPrimitives && !isCalendarOverwritten(call);
      default ->
          call.owner().getPackageName().equals("org.joda.time")
              && (call.name().equals("now")
                  || (call.isConstructor()
                      && hasNoParameters
                      && call.owner().getSimpleName().matches(".*(Date|Time|Instant)")));
    };
  }

  /** {@code Calendar.getInstance()} followed by {@code setTime} converts a date. */
  private static boolean isCalendarOverwritten(Call call) {
    Node creation = call.site().node();
    if (creation == null) {
      return false;
    }
    Set<Node> calendars = call.isConstructor() ? creation.findOrigins(0) : Set.of(creation);
    for (Node node : creation.graph.instructions) {
      if (node.index > creation.index
          && node.instruction instanceof InvokeInstruction invoke
          && !node.operands.isEmpty()
          && node.findOrigins(0).equals(calendars)
          && !invoke.name().stringValue().matches("set(TimeZone|Lenient|FirstDayOfWeek)")) {
        return invoke.name().stringValue().matches("setTime(InMillis)?|clear");
      }
    }
    return false;
  }

  /** Each of {@code sources} is a zone of the system clock, a clock, or unknown. */
  private static void addFindings(
      Kind kind, Set<Value> sources, Call call, Observations observations) {
    for (Value source : sources.isEmpty() ? Value.ofType(Object.class) : sources) {
      Object object = source instanceof Instance instance ? instance.object() : null;
      if (source instanceof Marker || isRecordedOrFixed(object)) {
        continue;
      }
      ZoneId zone = object instanceof ZoneId constant ? constant : null;
      Kind effectiveKind = kind;
      if (isSystemClock(object) && object instanceof Clock clock) {
        zone = clock.getZone();
      } else if (object instanceof Clock) {
        // An offset or custom clock has its midnight at any time of the system clock.
        effectiveKind = Kind.SYSTEM_TIME;
      }
      observations.addFinding(
          effectiveKind,
          call.describe(),
          call.site(),
          effectiveKind == Kind.SYSTEM_DATE ? zone : null);
    }
  }

  /** The injected clock records its reads during the build. */
  private static boolean isRecordedOrFixed(@Nullable Object clock) {
    return clock instanceof Clock
        && (ApplicationCode.isSilovator(clock.getClass())
            || clock.getClass().getName().equals("java.time.Clock$FixedClock"));
  }

  private static boolean isSystemClock(@Nullable Object clock) {
    return clock != null && clock.getClass() == Clock.systemUTC().getClass();
  }

  private static @Nullable Set<Value> evaluateZone(Call call) {
    return switch (call.name()) {
      case "systemDefault" -> Set.of(new Instance(ZoneId.systemDefault(), null));
      case "of" -> map(call.getParameter(0), call, id -> parseZone(id.toString()));
      default -> null;
    };
  }

  private static @Nullable Set<Value> evaluateClock(Call call) {
    return switch (call.name()) {
      case "systemUTC" -> Set.of(new Instance(Clock.systemUTC(), null));
      case "systemDefaultZone" -> Set.of(new Instance(Clock.system(ZoneId.systemDefault()), null));
      case "fixed" -> Set.of(new Instance(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), null));
      case "system" ->
          call.type().parameterCount() == 0
              ? null
              : map(call.getParameter(0), call, ClockReads::createSystemClock);
      case "offset", "tick" ->
          map(
              call.getParameter(0),
              call,
              base -> isRecordedOrFixed(base) ? base : Clock.tickSeconds(ZoneOffset.UTC));
      case "withZone" -> evaluateWithZone(call);
      case "getZone" ->
          map(
              call.getReceiver(),
              call,
              clock ->
                  clock instanceof Clock known && (isSystemClock(known) || isRecordedOrFixed(known))
                      ? known.getZone()
                      : null);
      default -> null;
    };
  }

  private static Set<Value> evaluateWithZone(Call call) {
    Set<Value> clocks = Set.of();
    for (Value receiver : call.getReceiver()) {
      Object clock = receiver instanceof Instance instance ? instance.object() : null;
      if (isSystemClock(clock)) {
        clocks =
            Value.unite(clocks, map(call.getParameter(0), call, ClockReads::createSystemClock));
      } else {
        clocks = Value.unite(clocks, Set.of(receiver));
      }
    }
    return clocks;
  }

  /** Applies {@code function} to each known operand; any other gives an unknown result. */
  private static Set<Value> map(
      Set<Value> operands, Call call, Function<Object, @Nullable Object> function) {
    Set<Value> results = new LinkedHashSet<>();
    for (Value operand : operands) {
      Object result = operand instanceof Instance known ? function.apply(known.object()) : null;
      results.add(
          result == null ? new Value.Declared(call.getReturnType()) : new Instance(result, null));
    }
    return results.isEmpty() ? Value.ofType(call.getReturnType()) : results;
  }

  private static @Nullable Clock createSystemClock(Object zone) {
    return zone instanceof ZoneId id ? Clock.system(id) : null;
  }

  private static @Nullable ZoneId parseZone(String id) {
    try {
      return ZoneId.of(id);
    } catch (DateTimeException _) {
      return null;
    }
  }
}
