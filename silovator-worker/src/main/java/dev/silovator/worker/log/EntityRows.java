package dev.silovator.worker.log;

import static java.util.Objects.requireNonNull;

import dev.silovator.schema.Column;
import dev.silovator.schema.Schema;
import dev.silovator.schema.Table;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.mapping.CompositeIdentifierMapping;
import org.hibernate.metamodel.mapping.JdbcMapping;
import org.hibernate.metamodel.mapping.TableDetails;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/** Tells which entity a row of an event is, by the entity's JPA mapping. */
public final class EntityRows {
  private final SessionFactoryImplementor sessions;
  private final EntityPersister persister;
  private final Schema schema;

  /** The entity's own table and, under joined inheritance, that of the class at the top. */
  private final Map<String, TableDetails> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public EntityRows(EntityManagerFactory factory, Class<?> entity, Schema schema) {
    this.sessions = factory.unwrap(SessionFactoryImplementor.class);
    this.persister = sessions.getMappingMetamodel().getEntityDescriptor(entity);
    this.schema = schema;
    for (TableDetails details :
        List.of(persister.getMappedTableDetails(), persister.getIdentifierTableDetails())) {
      tables.put(unquoted(details.getTableName()), details);
    }
  }

  public boolean holds(@Nullable String table) {
    return table != null && tables.containsKey(table);
  }

  /** Returns the name of the table that has a row for each of these entities. */
  public String table() {
    return unquoted(persister.getMappedTableDetails().getTableName());
  }

  /** Returns the id of the entity in a row's image, or null if the image does not show it. */
  public @Nullable Object id(String table, Map<String, @Nullable String> image) {
    Table known = schema.tables().get(table);
    List<Object> parts = new ArrayList<>();
    for (TableDetails.KeyColumn key :
        requireNonNull(tables.get(table)).getKeyDetails().getKeyColumns()) {
      Column column = known == null ? null : known.column(unquoted(key.getColumnName()));
      String spelling =
          column == null || !column.travelsPlainly() ? null : image.get(column.name());
      if (column == null || spelling == null) {
        return null;
      }
      JdbcMapping mapping = key.getJdbcMapping();
      try {
        parts.add(
            mapping.convertToDomainValue(
                mapping
                    .getJdbcJavaType()
                    .wrap(
                        requireNonNull(column.kind()).parse(spelling),
                        sessions.getWrapperOptions())));
      } catch (RuntimeException e) {
        // The column has changed its type since the event, or holds what the entity cannot.
        return null;
      }
    }
    return persister.getIdentifierMapping() instanceof CompositeIdentifierMapping composite
        ? composite
            .getMappedIdEmbeddableTypeDescriptor()
            .getRepresentationStrategy()
            .getInstantiator()
            .instantiate(parts::toArray)
        : parts.get(0);
  }

  private static String unquoted(String name) {
    return name.substring(name.lastIndexOf('.') + 1).replace("`", "").replace("\"", "");
  }
}
