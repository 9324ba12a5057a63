package dev.silovator.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.NoKey;
import dev.silovator.Silo;
import dev.silovator.build.Builder;
import dev.silovator.build.Built;
import dev.silovator.build.Keys;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.persistence.Library.Article;
import dev.silovator.persistence.Library.AuthorRepository;
import dev.silovator.persistence.Library.HibernateCachedService;
import dev.silovator.persistence.Library.SpringCachedService;
import dev.silovator.persistence.Presenters.ArticleList;
import dev.silovator.persistence.Presenters.ArticlePage;
import dev.silovator.persistence.Presenters.HibernateCachedPage;
import dev.silovator.persistence.Presenters.HibernateCachedPresenter;
import dev.silovator.persistence.Presenters.SpringCachedPage;
import dev.silovator.persistence.Presenters.SpringCachedPresenter;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.concurrent.ConcurrentMapCache;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** On every read path, a presenter has the application's filters and none of its caches. */
class PersistenceContextTest {
  private static Deployment deployment;
  private static Node enabled;
  private static Node disabled;

  enum ReadPath {
    SNAPSHOT,
    WRITING_TRANSACTION,
    DISABLED,
    DISABLED_OPEN_IN_VIEW;

    Node getNode() {
      return this == DISABLED || this == DISABLED_OPEN_IN_VIEW ? disabled : enabled;
    }

    <T> T read(Supplier<T> reader) {
      return switch (this) {
        case SNAPSHOT, DISABLED -> reader.get();
        case WRITING_TRANSACTION -> readAfterWrite(reader);
        case DISABLED_OPEN_IN_VIEW -> readInView(reader);
      };
    }
  }

  @BeforeAll
  static void startNodes() {
    deployment = new Deployment(Library.class, Library.SCHEMA);
    enabled = startNode(true);
    disabled = startNode(false);
  }

  private static Node startNode(boolean siloEnabled) {
    return deployment.both(
        "silo.enabled=" + siloEnabled,
        "silo.worker.audit-rate=0",
        "spring.jpa.properties.hibernate.cache.use_second_level_cache=true",
        "spring.jpa.properties.hibernate.cache.use_query_cache=true",
        "spring.jpa.properties.hibernate.cache.region_prefix=library_" + siloEnabled,
        "spring.jpa.properties.hibernate.javax.cache.missing_cache_strategy=create");
  }

  @AfterAll
  static void stopNodes() {
    deployment.close();
  }

  @BeforeEach
  void resetCaches() {
    renameAuthor("old");
    for (Node node : List.of(enabled, disabled)) {
      node.bean(EntityManagerFactory.class)
          .unwrap(SessionFactory.class)
          .getCache()
          .evictAllRegions();
      ConcurrentMapCacheManager manager = node.bean(ConcurrentMapCacheManager.class);
      manager.getCacheNames().forEach(name -> manager.getCache(name).clear());
      node.bean(CacheResolver.class).resolveCaches(null).forEach(cache -> cache.clear());
    }
  }

  private static void renameAuthor(String name) {
    deployment.sql().update("update author set name = ?, code = ? where id = 1", name, name);
    deployment.sql().update("update author_aliases set alias = ?", name);
    enabled.tester().awaitDrained();
  }

  private static <T> T readAfterWrite(Supplier<T> reader) {
    return enabled
        .bean(TransactionTemplate.class)
        .execute(status -> {
          status.setRollbackOnly();
          enabled.bean(JdbcTemplate.class).update("update author set name = 'x' where id = 2");
          // A filter that one caller disables must not change the presenter's value.
          enabled.bean(EntityManager.class).unwrap(Session.class).disableFilter("level");
          return reader.get();
        });
  }

  private static <T> T readInView(Supplier<T> reader) {
    return callInView(
        disabled,
        view -> {
          Article article = view.find(Article.class, 2L);
          T result = reader.get();
          assertThat(view.contains(article)).isTrue();
          assertThat(view.find(Article.class, 1L)).isNotNull();
          return result;
        });
  }

  private static <T> T callInView(Node node, Function<EntityManager, T> task) {
    EntityManagerFactory factory = node.bean(EntityManagerFactory.class);
    try (EntityManager view = factory.createEntityManager()) {
      TransactionSynchronizationManager.bindResource(factory, new EntityManagerHolder(view));
      try {
        return task.apply(view);
      } finally {
        TransactionSynchronizationManager.unbindResource(factory);
      }
    }
  }

  private static void assertFiltered(ArticlePage page) {
    assertThat(List.of(page.batchIds(), page.directIds(), page.newTransactionIds()))
        .containsOnly(List.of(1L, 3L));
    assertThat(page.repositoryIds()).containsExactly(1L);
  }

  @ParameterizedTest
  @EnumSource
  void filtersHideRowsAndRoots(ReadPath path) {
    Silo<Long, ArticlePage> silo = path.getNode().silo(Long.class, ArticlePage.class);
    Map<Long, ArticlePage> pages = path.read(() -> silo.findAll(List.of(1L, 2L, 3L, 4L)));

    assertThat(pages).containsOnlyKeys(1L, 3L);
    pages.values().forEach(PersistenceContextTest::assertFiltered);
  }

  @Test
  void filtersApplyToRootListingAndSharedLoadsAndAreResetBetweenDocuments() {
    Definition silo = enabled.bean(Definitions.class).get("article_page");
    assertThat(enabled.bean(Keys.class).page(silo, null, 10, 0)).containsExactly("1", "3");

    List<String> keys = LongStream.rangeClosed(1, 20).mapToObj(Long::toString).toList();
    assertThat(
            enabled.bean(Builder.class).build(silo, keys, 0, null).stream()
                .map(built -> ((Built.Done) built).draft().fields())
                .filter(fields -> fields != null)
                .map(fields -> (ArticlePage) silo.codec().decode(fields)))
        .hasSize(2)
        .allSatisfy(PersistenceContextTest::assertFiltered);
  }

  @Test
  void filtersApplyInTransactionOfJdbcManagerAndAreRestored() {
    new TransactionTemplate(new JdbcTransactionManager(disabled.bean(DataSource.class)))
        .executeWithoutResult(_ -> {
          assertThat(disabled.silo(NoKey.class, ArticleList.class).get(NoKey.INSTANCE).ids())
              .containsExactly(1L, 3L);
          assertThat(Library.ArticleService.findIds(disabled.bean(EntityManager.class)))
              .containsExactly(1L, 2L, 3L);
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void filterOfOneCallerAppliesToItsReadsAlone(boolean isOpenInView) {
    Silo<NoKey, ArticleList> silo = enabled.silo(NoKey.class, ArticleList.class);
    assertThat(silo.get(NoKey.INSTANCE).ids()).containsExactly(1L, 3L);

    assertThat(readInSession(isOpenInView, session -> session.enableFilter("published")).ids())
        .containsExactly(1L);
    assertThat(
            readInSession(
                    isOpenInView,
                    session -> session.enableFilter("level").setParameter("maxLevel", 0))
                .ids())
        .isEmpty();

    assertThat(readInSession(isOpenInView, _ -> {}))
        .as("a session with the filters of builds reads from memory")
        .isSameAs(silo.get(NoKey.INSTANCE))
        .satisfies(list -> assertThat(list.ids()).containsExactly(1L, 3L));
  }

  @Test
  void filterThatTheManagerEnablesOnBeginIsSharedWithBuilds() {
    try (Node node = deployment.app("filter-on-begin=true")) {
      Silo<NoKey, ArticleList> silo = node.silo(NoKey.class, ArticleList.class);
      TransactionTemplate transactions = node.bean(TransactionTemplate.class);
      ArticleList built = silo.generate(NoKey.INSTANCE).orElseThrow();
      assertThat(built.ids()).containsExactly(1L, 3L);

      ArticleList shared = transactions.execute(_ -> silo.get(NoKey.INSTANCE));
      assertThat(shared).isSameAs(silo.get(NoKey.INSTANCE));
      ArticleList filtered =
          transactions.execute(_ -> {
            node.bean(EntityManager.class).unwrap(Session.class).enableFilter("published");
            return silo.get(NoKey.INSTANCE);
          });
      assertThat(filtered.ids()).containsExactly(1L);
    }
  }

  private static ArticleList readInSession(boolean isOpenInView, Consumer<Session> setup) {
    Supplier<ArticleList> reader =
        () -> {
          setup.accept(enabled.bean(EntityManager.class).unwrap(Session.class));
          return enabled.silo(NoKey.class, ArticleList.class).get(NoKey.INSTANCE);
        };
    return isOpenInView
        ? callInView(enabled, _ -> reader.get())
        : enabled.bean(TransactionTemplate.class).execute(_ -> reader.get());
  }

  @Test
  void documentFollowsColumnOfFilter() {
    deployment.sql().update("update article set level = 1 where id = 2");
    enabled.tester().awaitDrained();
    assertThat(deployment.stored("article_page", 2, "directIds")).isEqualTo(List.of(1L, 2L, 3L));

    deployment.sql().update("update article set level = 9 where id = 2");
    enabled.tester().awaitDrained();
    assertThat(deployment.document("article_page", 2)).isNull();
  }

  @ParameterizedTest
  @EnumSource(names = {"SNAPSHOT", "WRITING_TRANSACTION", "DISABLED"})
  void springCachesAreNeitherReadNorWritten(ReadPath path) {
    Node node = path.getNode();
    Silo<Integer, SpringCachedPage> silo = node.silo(Integer.class, SpringCachedPage.class);
    SpringCachedPage model =
        new SpringCachedPresenter(
            0, node.bean(SpringCachedService.class), node.bean(AuthorRepository.class));

    assertCachesBypassed(() -> path.read(() -> silo.get(0).names()), model::names);
  }

  @ParameterizedTest
  @EnumSource(names = {"SNAPSHOT", "WRITING_TRANSACTION", "DISABLED"})
  void hibernateCachesAreNeitherReadNorWritten(ReadPath path) {
    Node node = path.getNode();
    Silo<Integer, HibernateCachedPage> silo = node.silo(Integer.class, HibernateCachedPage.class);
    HibernateCachedPage model =
        new HibernateCachedPresenter(0, node.bean(HibernateCachedService.class));

    assertCachesBypassed(() -> path.read(() -> silo.get(0).names()), model::names);
  }

  private static void assertCachesBypassed(
      Supplier<Map<String, String>> siloReader, Supplier<Map<String, String>> modelReader) {
    assertThat(siloReader.get().values()).containsOnly("old");
    renameAuthor("new");
    assertThat(modelReader.get()).as("builds wrote no cache").doesNotContainValue("old");

    renameAuthor("old");
    assertThat(siloReader.get()).as("builds read no cache").doesNotContainValue("new");
    assertThat(modelReader.get())
        .as("the application's caches work")
        .allSatisfy((source, name) -> {
          // @CachePut always runs its method, and a missing natural id is not cached.
          if (!List.of("put", "naturalId").contains(source)) {
            assertThat(name).as(source).isEqualTo("new");
          }
        });

    renameAuthor("new");
    assertThat(siloReader.get()).as("builds read no cache").doesNotContainValue("old");
  }

  @Test
  void cacheBeansKeepTheirTypesAndFinalMethods() {
    ConcurrentMapCacheManager manager = enabled.bean(ConcurrentMapCacheManager.class);
    ConcurrentMapCache cache = (ConcurrentMapCache) manager.getCache("typed");
    cache.put("key", "value");

    assertThat(manager.getCache("typed")).isSameAs(cache);
    assertThat(cache.getName()).isEqualTo("typed");
    assertThat(cache.getNativeCache()).containsEntry("key", "value");
  }
}
