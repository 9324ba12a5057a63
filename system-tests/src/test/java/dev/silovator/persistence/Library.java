package dev.silovator.persistence;

import jakarta.persistence.CacheRetrieveMode;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.aspectj.lang.annotation.Aspect;
import org.aspectj.lang.annotation.Before;
import org.hibernate.KeyType;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.annotations.Filter;
import org.hibernate.annotations.FilterDef;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.NaturalIdCache;
import org.hibernate.annotations.ParamDef;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCache;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.data.repository.Repository;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** An application with Hibernate filters, Hibernate's second-level cache and Spring's caches. */
@SpringBootConfiguration
@EnableAutoConfiguration
@EnableCaching
@EnableJpaRepositories(considerNestedRepositories = true)
@Import({
  Library.ArticleService.class,
  Library.DraftFilterAspect.class,
  Library.SpringCachedService.class,
  Library.HibernateCachedService.class
})
class Library {
  static final String SCHEMA =
      """
      create table article (id bigint primary key, level int not null, draft boolean not null, deleted boolean not null);
      insert into article values (1, 1, false, false), (2, 9, false, false), (3, 1, true, false), (4, 1, false, true);
      create table author (id bigint primary key, code varchar(10) unique, name varchar(20));
      create table author_aliases (author_id bigint not null, alias varchar(20));
      insert into author values (1, 'old', 'old'), (2, 'other', 'other');
      insert into author_aliases values (1, 'old');
      """;

  @Bean
  JpaTransactionManager transactionManager(
      EntityManagerFactory factory, @Value("${filter-on-begin:false}") boolean filtersOnBegin) {
    if (filtersOnBegin) {
      return new JpaTransactionManager(factory) {
        @Override
        protected void doBegin(Object transaction, TransactionDefinition definition) {
          super.doBegin(transaction, definition);
          enableLevelFilter(
              ((EntityManagerHolder) TransactionSynchronizationManager.getResource(factory))
                  .getEntityManager());
        }
      };
    }
    JpaTransactionManager manager = new JpaTransactionManager(factory);
    manager.setEntityManagerInitializer(Library::enableLevelFilter);
    return manager;
  }

  private static void enableLevelFilter(EntityManager entityManager) {
    entityManager.unwrap(Session.class).enableFilter("level").setParameter("maxLevel", 5);
  }

  @Bean
  ConcurrentMapCacheManager cacheManager() {
    return new ConcurrentMapCacheManager();
  }

  @Bean
  CacheResolver privateResolver() {
    List<Cache> caches = List.of(new ConcurrentMapCache("private"));
    return _ -> caches;
  }

  @Entity(name = "Article")
  @FilterDef(
      name = "level",
      parameters = @ParamDef(name = "maxLevel", type = Integer.class),
      defaultCondition = "level <= :maxLevel")
  @FilterDef(name = "published", defaultCondition = "draft = false")
  @FilterDef(name = "live", defaultCondition = "deleted = false", autoEnabled = true)
  @Filter(name = "level")
  @Filter(name = "published")
  @Filter(name = "live")
  static class Article {
    @Id Long id;
    int level;
    boolean draft;
    boolean deleted;
  }

  @Entity(name = "Author")
  @org.hibernate.annotations.Cache(usage = CacheConcurrencyStrategy.READ_WRITE, region = "author")
  @NaturalIdCache(region = "author_code")
  static class Author {
    @Id Long id;

    @NaturalId(mutable = true)
    String code;

    String name;

    @ElementCollection
    @Column(name = "alias")
    @org.hibernate.annotations.Cache(usage = CacheConcurrencyStrategy.READ_WRITE, region = "alias")
    Set<String> aliases;
  }

  interface ArticleRepository extends Repository<Article, Long> {
    @Query("select id from Article order by id")
    List<Long> findIds();
  }

  interface AuthorRepository extends Repository<Author, Long> {
    @Query("select name from Author where id = 1")
    String findName();

    @Cacheable("repository")
    @Query("select name from Author where id = 1")
    String findCachedName();
  }

  @Aspect
  static class DraftFilterAspect {
    private final EntityManager entityManager;

    DraftFilterAspect(EntityManager entityManager) {
      this.entityManager = entityManager;
    }

    @Before("execution(* dev.silovator.persistence.Library.ArticleRepository.*(..))")
    void enableFilter() {
      entityManager.unwrap(Session.class).enableFilter("published");
    }
  }

  static class ArticleService {
    private final EntityManager entityManager;

    ArticleService(EntityManager entityManager) {
      this.entityManager = entityManager;
    }

    @Transactional(propagation = Propagation.REQUIRES_NEW)
    public List<Long> findIdsInNewTransaction() {
      return findIds(entityManager);
    }

    static List<Long> findIds(EntityManager entityManager) {
      return entityManager
          .createQuery("select id from Article order by id", Long.class)
          .getResultList();
    }
  }

  static class SpringCachedService {
    private final AuthorRepository authors;
    private final CacheManager cacheManager;
    private final Cache injectedCache;

    SpringCachedService(AuthorRepository authors, CacheManager cacheManager) {
      this.authors = authors;
      this.cacheManager = cacheManager;
      this.injectedCache = cacheManager.getCache("injected");
    }

    @Cacheable("service")
    public String getCachedName() {
      return authors.findName();
    }

    @Cacheable(cacheNames = "sync", sync = true)
    public String getSynchronizedName() {
      return authors.findName();
    }

    @Cacheable(cacheResolver = "privateResolver")
    public String getResolvedName() {
      return authors.findName();
    }

    @CachePut("put")
    public String putName() {
      return authors.findName();
    }

    public String getNameThroughManager() {
      Cache cache = cacheManager.getCache("direct");
      String name = cache.get("name", String.class);
      if (name == null) {
        name = authors.findName();
        cache.put("name", name);
      }
      return name;
    }

    public String getNameThroughCache() {
      return injectedCache.get("name", authors::findName);
    }
  }

  static class HibernateCachedService {
    private final EntityManager entityManager;
    private final EntityManagerFactory factory;

    HibernateCachedService(EntityManager entityManager, EntityManagerFactory factory) {
      this.entityManager = entityManager;
      this.factory = factory;
    }

    /** Returns a value of the author through each kind of cache. */
    @Transactional(propagation = Propagation.REQUIRES_NEW)
    public Map<String, String> readInNewTransaction() {
      Author author = entityManager.find(Author.class, 1L);
      Author byCode = entityManager.find(Author.class, "old", KeyType.NATURAL);
      return Map.of(
          "naturalId",
          byCode != null && byCode.id == 1 ? "old" : "new",
          "entity",
          author.name,
          "collection",
          String.join(",", author.aliases),
          "query",
          queryWithHints());
    }

    @Transactional(propagation = Propagation.NOT_SUPPORTED)
    public Map<String, String> readWithoutTransaction() {
      Map<String, String> values = new TreeMap<>();
      values.put("notSupported", entityManager.find(Author.class, 1L).name);
      try (EntityManager created = factory.createEntityManager();
          StatelessSession stateless =
              factory.unwrap(SessionFactory.class).openStatelessSession()) {
        values.put("created", created.find(Author.class, 1L).name);
        values.put("stateless", stateless.get(Author.class, 1L).name);
      }
      return values;
    }

    public String queryWithHints() {
      return entityManager
          .createQuery("select name from Author where id = 1", String.class)
          .setHint("org.hibernate.cacheable", true)
          .setHint("org.hibernate.cacheRegion", "names")
          .setCacheRetrieveMode(CacheRetrieveMode.USE)
          .getSingleResult();
    }
  }
}
