package dev.silovator.example;

import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@RestController
public class Library {
  private final Silo<Long, AuthorPage> authors;

  Library(Silo<Long, AuthorPage> authors) {
    this.authors = authors;
  }

  public static void main(String[] arguments) {
    SpringApplication.run(Library.class, arguments);
  }

  @SiloResponse
  @GetMapping("/authors/{id}")
  ResponseEntity<AuthorPage> author(@PathVariable long id) {
    return ResponseEntity.of(authors.find(id));
  }
}
