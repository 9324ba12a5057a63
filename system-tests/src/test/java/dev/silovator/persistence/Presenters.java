package dev.silovator.persistence;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.SiloBatch;
import dev.silovator.persistence.Library.Article;
import dev.silovator.persistence.Library.ArticleRepository;
import dev.silovator.persistence.Library.ArticleService;
import dev.silovator.persistence.Library.AuthorRepository;
import dev.silovator.persistence.Library.HibernateCachedService;
import dev.silovator.persistence.Library.SpringCachedService;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The presenters of {@link Library}. */
final class Presenters {
  private Presenters() {}

  interface ArticlePage {
    List<Long> batchIds();

    List<Long> directIds();

    List<Long> newTransactionIds();

    List<Long> repositoryIds();
  }

  /** Its fields are computed in alphabetical order, so the aspect runs last. */
  @Presenter(collection = "article_page", of = Article.class)
  record ArticlePresenter(
      Article article,
      SiloBatch<Long> batch,
      EntityManager entityManager,
      ArticleService service,
      ArticleRepository repository)
      implements ArticlePage {
    @Override
    public List<Long> batchIds() {
      return batch
          .<List<Long>>load(
              "ids", keys -> keys.stream().collect(Collectors.toMap(key -> key, _ -> directIds())))
          .orElseThrow();
    }

    @Override
    public List<Long> directIds() {
      return ArticleService.findIds(entityManager);
    }

    @Override
    public List<Long> newTransactionIds() {
      return service.findIdsInNewTransaction();
    }

    @Override
    public List<Long> repositoryIds() {
      return repository.findIds();
    }
  }

  interface ArticleList {
    List<Long> ids();
  }

  @Presenter(collection = "article_list")
  record ArticleListPresenter(EntityManager entityManager) implements ArticleList {
    @Override
    public List<Long> ids() {
      return ArticleService.findIds(entityManager);
    }
  }

  interface SpringCachedPage {
    Map<String, String> names();
  }

  @Presenter(collection = "spring_cached")
  record SpringCachedPresenter(
      @Key Integer key, SpringCachedService service, AuthorRepository authors)
      implements SpringCachedPage {
    @Override
    public Map<String, String> names() {
      return new TreeMap<>(
          Map.of(
              "service", service.getCachedName(),
              "sync", service.getSynchronizedName(),
              "resolver", service.getResolvedName(),
              "put", service.putName(),
              "manager", service.getNameThroughManager(),
              "cache", service.getNameThroughCache(),
              "repository", authors.findCachedName()));
    }
  }

  interface HibernateCachedPage {
    Map<String, String> names();
  }

  @Presenter(collection = "hibernate_cached")
  record HibernateCachedPresenter(@Key Integer key, HibernateCachedService service)
      implements HibernateCachedPage {
    @Override
    public Map<String, String> names() {
      Map<String, String> names = new TreeMap<>(service.readInNewTransaction());
      names.putAll(service.readWithoutTransaction());
      names.put("hint", service.queryWithHints());
      return names;
    }
  }
}
