package dev.silovator.example;

import dev.silovator.Presenter;
import java.util.List;

@Presenter(collection = "author_page", of = Author.class)
record AuthorPresenter(Author author, Books books) implements AuthorPage {

  @Override
  public String name() {
    return author.name;
  }

  @Override
  public List<String> titles() {
    return books.findByAuthorOrderByTitle(author).stream().map(book -> book.title).toList();
  }
}
