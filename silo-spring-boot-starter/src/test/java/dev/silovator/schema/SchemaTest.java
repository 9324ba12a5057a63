package dev.silovator.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.servers.TestServers;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

class SchemaTest {

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4", "8.0"})
  void theCatalogueIsRead(String version) {
    JdbcTemplate jdbc =
        new JdbcTemplate(TestServers.shared().mysql(version).newDatabase("schema").dataSource());
    jdbc.batchUpdate(
        "create table Parent (A int, b varchar(9), email varchar(40) unique, secret text, primary key (b, A))",
        """
        create table child (pb varchar(9), pa int, name varchar(9), twice int as (pa * 2), hidden int invisible,
          key ((lower(name))), key (twice), foreign key (pb, pa) references Parent (b, A) on delete cascade)\
        """,
        "create view named (Who) as select name from child",
        "create function Answer() returns int no sql return 42");

    Schema schema = Schema.load(jdbc);

    Table parent = schema.tables().get("Parent");
    Table child = schema.tables().get("child");
    assertThat(schema.tables()).containsOnlyKeys("Parent", "child");
    assertThat(parent.primaryKey()).containsExactly("b", "a");
    assertThat(parent.uniqueKeys()).containsExactlyInAnyOrder(List.of("b", "a"), List.of("email"));
    assertThat(parent.columns())
        .filteredOn(Column::travels)
        .map(Column::name)
        .containsExactly("a", "b", "email");
    assertThat(parent.columns())
        .filteredOn(Column::travelsPlainly)
        .map(Column::name)
        .containsExactly("a", "b");
    assertThat(child.primaryKey()).isEmpty();
    assertThat(child.foreignKeys())
        .containsExactly(
            new ForeignKey(
                List.of("pb", "pa"), "Parent", List.of("b", "a"), "CASCADE", "NO ACTION"));
    assertThat(child.columns())
        .filteredOn(Column::travels)
        .map(Column::name)
        .containsExactly("pb", "pa", "name");
    assertThat(child.columns())
        .filteredOn(Column::invisible)
        .map(Column::name)
        .containsExactly("hidden");
    assertThat(child.column("TWICE").expression()).contains("`pa`");
    assertThat(schema.views().get("named")).contains("`child`");
    assertThat(schema.viewColumns()).containsEntry("named", List.of("who"));
    assertThat(schema.functions()).containsExactly("answer");
    assertThat(schema.routines().get("answer")).contains("42");
    assertThat(schema.storage()).containsEntry("child", new TableStorage("INNODB", false));
    assertThat(schema.revisedTables()).isEmpty();
  }
}
