package dev.silovator.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.Silo;
import dev.silovator.servers.TestServers;
import dev.silovator.test.SiloTester;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest
@DirtiesContext
class LibraryTest {
  @Autowired Silo<Long, AuthorPage> authors;
  @Autowired SiloTester silos;
  @Autowired JdbcTemplate jdbc;

  @DynamicPropertySource
  static void servers(DynamicPropertyRegistry registry) {
    TestServers.shared()
        .springProperties("library")
        .forEach((name, value) -> registry.add(name, () -> value));
  }

  @Test
  void aBookThatChangesHandsMovesBetweenPages() {
    jdbc.update("insert into author values (1, 'Currer Bell'), (2, 'Ellis Bell')");
    jdbc.update("insert into book values (1, 1, 'Jane Eyre'), (2, 1, 'Wuthering Heights')");
    silos.awaitDrained();

    jdbc.update("update book set author_id = 2 where id = 2");

    assertThat(authors.get(1L).titles()).containsExactly("Jane Eyre");
    silos.assertAgreesWithModel();
    silos.assertNoCoarseDependency();
  }
}
