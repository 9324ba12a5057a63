package dev.silovator.worker.listener;

import static java.util.Objects.requireNonNull;

import dev.silovator.RowChange;
import dev.silovator.SiloPosition;
import dev.silovator.build.Model;
import dev.silovator.events.Event;
import dev.silovator.events.Row;
import dev.silovator.mysql.Pools;
import dev.silovator.schema.Schema;
import dev.silovator.worker.log.EntityRows;
import jakarta.persistence.EntityManagerFactory;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.util.ReflectionUtils;

/** Turns a row of an event into a {@link RowChange}, and calls a listener with it. */
final class ListenerInvoker {
  private final BeanFactory beans;
  private final EntityManagerFactory factory;
  private final JdbcOperations jdbc;
  private final SiloPosition positions;
  private final Map<Class<?>, EntityRows> rowsByEntity = new ConcurrentHashMap<>();

  ListenerInvoker(BeanFactory beans, Model model, Pools pools, SiloPosition positions) {
    this.beans = beans;
    this.factory = model.factory();
    this.jdbc = pools.jdbc();
    this.positions = positions;
  }

  /** Returns whether {@code event} has rows of the listener's entity and kinds of change. */
  boolean accepts(ListenerMethod listener, Event event) {
    return !event.rows().isEmpty()
        && getEntityRows(listener).table().equalsIgnoreCase(event.table())
        && List.of(listener.annotation().on()).contains(getKind(event));
  }

  /** Passes on whatever the listener throws, and throws if the row's id cannot be decoded. */
  void invoke(ListenerMethod listener, Event event, Row row) {
    Object id = decodeId(listener, event, row);
    if (id == null) {
      // The table may have changed since the schema was loaded.
      rowsByEntity.remove(listener.annotation().of());
      id = decodeId(listener, event, row);
    }
    if (id == null) {
      throw new IllegalStateException(
          "The key %s of %s is not an id of %s; make the entity's id match the table's primary key."
              .formatted(row.key(), event.table(), listener.annotation().of().getSimpleName()));
    }
    Object bean = beans.getBean(listener.beanName());
    Method method = AopUtils.selectInvocableMethod(listener.method(), bean.getClass());
    ReflectionUtils.makeAccessible(method);
    positions.readAtLeast(event.position());
    ReflectionUtils.invokeMethod(
        method, bean, new RowChange<>(getKind(event), id, Set.copyOf(row.changed())));
  }

  private @Nullable Object decodeId(ListenerMethod listener, Event event, Row row) {
    return getEntityRows(listener)
        .id(
            requireNonNull(event.table()),
            getKind(event) == RowChange.Kind.DELETE ? row.before() : row.after());
  }

  private EntityRows getEntityRows(ListenerMethod listener) {
    return rowsByEntity.computeIfAbsent(
        listener.annotation().of(), entity -> new EntityRows(factory, entity, Schema.load(jdbc)));
  }

  private static RowChange.Kind getKind(Event event) {
    return RowChange.Kind.valueOf(event.kind().name());
  }
}
