package dev.silovator.scan;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.FetchType;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.PostLoad;
import jakarta.persistence.metamodel.ManagedType;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.mapping.JdbcMappingContainer;
import org.hibernate.metamodel.mapping.PluralAttributeMapping;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.descriptor.converter.spi.JpaAttributeConverter;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** The JPA classes, and the application's code that Hibernate runs when it loads them. */
final class EntityModel {
  /** A method that Hibernate calls on an instance of {@code receiver}. */
  record Callback(Class<?> receiver, Method method) {}

  private static final Method CONVERT_TO_ATTRIBUTE =
      ClassUtils.getMethod(AttributeConverter.class, "convertToEntityAttribute", Object.class);

  private final EntityManagerFactory factory;
  private final Set<Class<?>> managedClasses = new LinkedHashSet<>();

  EntityModel(EntityManagerFactory factory) {
    this.factory = factory;
    factory.getMetamodel().getManagedTypes().stream()
        .<Class<?>>map(ManagedType::getJavaType)
        .filter(Objects::nonNull)
        .sorted(Comparator.comparing(Class::getName))
        .forEach(managedClasses::add);
  }

  /** Returns whether {@code type} is an entity, a mapped superclass or an embeddable. */
  boolean isManaged(Class<?> type) {
    return managedClasses.contains(type);
  }

  boolean isEntityOrSuperclass(Class<?> type) {
    return type.isAnnotationPresent(Entity.class)
        || type.isAnnotationPresent(MappedSuperclass.class);
  }

  List<Class<?>> listSubtypes(Class<?> type) {
    return managedClasses.stream().filter(type::isAssignableFrom).toList();
  }

  /** Returns whether using the value of {@code field} can run a query. */
  boolean isLazyAssociation(Field field) {
    for (Annotation annotation : field.getAnnotations()) {
      FetchType fetchType =
          switch (annotation) {
            case OneToMany association -> association.fetch();
            case ManyToMany association -> association.fetch();
            case ElementCollection association -> association.fetch();
            case ManyToOne association -> association.fetch();
            case OneToOne association -> association.fetch();
            default -> FetchType.EAGER;
          };
      if (fetchType == FetchType.LAZY) {
        return true;
      }
    }
    return false;
  }

  /** Returns the {@code @PostLoad} methods and converters of {@code type} and its subclasses. */
  List<Callback> listLoadCallbacks(Class<?> type) {
    List<Callback> callbacks = new ArrayList<>();
    for (Class<?> managedClass : listSubtypes(type)) {
      addPostLoadMethods(managedClass, callbacks);
      for (Class<?> each = managedClass; each != null; each = each.getSuperclass()) {
        EntityListeners listeners = each.getAnnotation(EntityListeners.class);
        for (Class<?> listener : listeners == null ? new Class<?>[0] : listeners.value()) {
          addPostLoadMethods(listener, callbacks);
        }
      }
      EntityPersister persister =
          factory
              .unwrap(SessionFactoryImplementor.class)
              .getMappingMetamodel()
              .findEntityDescriptor(managedClass);
      if (persister != null) {
        persister.forEachAttributeMapping(attribute ->
            addConverters(
                attribute instanceof PluralAttributeMapping plural
                    ? plural.getElementDescriptor()
                    : attribute,
                callbacks));
      }
    }
    return callbacks;
  }

  private static void addPostLoadMethods(Class<?> type, List<Callback> callbacks) {
    ReflectionUtils.doWithMethods(
        type,
        method -> callbacks.add(new Callback(type, method)),
        method -> method.isAnnotationPresent(PostLoad.class));
  }

  private static void addConverters(JdbcMappingContainer attribute, List<Callback> callbacks) {
    attribute.forEachJdbcType((_, mapping) -> {
      if (mapping.getValueConverter() instanceof JpaAttributeConverter<?, ?> converter) {
        callbacks.add(
            new Callback(converter.getConverterBean().getBeanClass(), CONVERT_TO_ATTRIBUTE));
      }
    });
  }
}
