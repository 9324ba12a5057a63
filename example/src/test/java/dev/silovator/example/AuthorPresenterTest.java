package dev.silovator.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.Silo;
import jakarta.persistence.EntityManager;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;

/** A slice test on H2, with no server at all. */
@DataJpaTest(properties = {"silo.enabled=false", "spring.jpa.hibernate.ddl-auto=none"})
class AuthorPresenterTest {
  @Autowired Silo<Long, AuthorPage> authors;
  @Autowired EntityManager entities;

  @Test
  void listsTitlesInOrderFromTheTestsOwnTransaction() {
    Author author = new Author();
    author.id = 1L;
    author.name = "Acton Bell";
    entities.persist(author);
    for (String title : List.of("The Tenant of Wildfell Hall", "Agnes Grey")) {
      Book book = new Book();
      book.id = (long) title.length();
      book.title = title;
      book.author = author;
      entities.persist(book);
    }

    assertThat(authors.get(1L).titles())
        .containsExactly("Agnes Grey", "The Tenant of Wildfell Hall");
    assertThat(authors.findAll(List.of(2L, 1L)).keySet()).containsExactly(1L);
  }
}
