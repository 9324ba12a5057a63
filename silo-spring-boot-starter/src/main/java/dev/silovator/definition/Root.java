package dev.silovator.definition;

import dev.silovator.Presenter;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/**
 * The rows that a silo has documents for.
 *
 * @param entity the entity class
 * @param by the attribute that finds one, or empty for the id
 * @param where a JPQL condition on {@code e}, or empty
 * @param keyType the type of that attribute or id
 */
public record Root(Class<?> entity, String by, String where, Class<?> keyType) {

  static @Nullable Root of(Presenter presenter) {
    Class<?> entity = presenter.of();
    if (entity == void.class) {
      Assert.isTrue(
          presenter.by().isEmpty() && presenter.where().isEmpty(),
          "by and where need a root; name the entity with of.");
      return null;
    }
    Assert.isTrue(
        entity.isAnnotationPresent(Entity.class),
        entity.getSimpleName() + " is not an @Entity; name one with of.");
    return new Root(
        entity,
        presenter.by(),
        presenter.where(),
        ClassUtils.resolvePrimitiveIfNecessary(keyType(entity, presenter.by())));
  }

  /** By reflection, because beans are typed before JPA has started. */
  private static Class<?> keyType(Class<?> entity, String by) {
    for (Class<?> type = entity; type != null; type = type.getSuperclass()) {
      if (by.isEmpty() && type.isAnnotationPresent(IdClass.class)) {
        return type.getAnnotation(IdClass.class).value();
      }
      for (Field field : type.getDeclaredFields()) {
        if (by.isEmpty() ? isId(field) : field.getName().equals(by)) {
          return ResolvableType.forField(field, entity).toClass();
        }
      }
      for (Method method : type.getDeclaredMethods()) {
        if (by.isEmpty() && isId(method)) {
          return ResolvableType.forMethodReturnType(method, entity).toClass();
        }
      }
    }
    throw new IllegalArgumentException(
        entity.getSimpleName()
            + " has no "
            + (by.isEmpty() ? "@Id" : "attribute " + by)
            + "; name a unique attribute with by.");
  }

  private static boolean isId(AnnotatedElement member) {
    return member.isAnnotationPresent(Id.class) || member.isAnnotationPresent(EmbeddedId.class);
  }
}
