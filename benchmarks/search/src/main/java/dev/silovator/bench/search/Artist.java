package dev.silovator.bench.search;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.Table;
import java.util.Set;
import org.hibernate.annotations.Formula;
import org.hibernate.search.engine.backend.types.Projectable;
import org.hibernate.search.mapper.pojo.mapping.definition.annotation.GenericField;
import org.hibernate.search.mapper.pojo.mapping.definition.annotation.Indexed;
import org.hibernate.search.mapper.pojo.mapping.definition.annotation.IndexingDependency;
import org.hibernate.search.mapper.pojo.mapping.definition.annotation.KeywordField;
import org.hibernate.search.mapper.pojo.mapping.definition.annotation.ObjectPath;
import org.hibernate.search.mapper.pojo.mapping.definition.annotation.PropertyValue;

/** The indexed entity. MySQL counts its fans, by the query that our presenter runs. */
@Entity
@Table(name = "artist")
@Indexed
public class Artist {
  @Id long id;

  @KeywordField(projectable = Projectable.YES)
  String name;

  @ManyToMany(mappedBy = "artists")
  Set<Concert> concerts;

  @Formula(
      """
      (select count(distinct a.user_id)
       from performance p join attendance a on a.concert_id = p.concert_id
       where p.artist_id = id)\
      """)
  @GenericField(projectable = Projectable.YES)
  @IndexingDependency(
      derivedFrom =
          @ObjectPath({
            @PropertyValue(propertyName = "concerts"),
            @PropertyValue(propertyName = "attendances"),
            @PropertyValue(propertyName = "userId")
          }))
  long fans;

  protected Artist() {}
}
