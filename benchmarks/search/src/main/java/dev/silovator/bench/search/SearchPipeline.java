package dev.silovator.bench.search;

import com.zaxxer.hikari.HikariDataSource;
import dev.silovator.bench.Pace;
import dev.silovator.bench.Run;
import dev.silovator.bench.Side;
import dev.silovator.bench.Sql;
import dev.silovator.bench.pipeline.Contest;
import dev.silovator.bench.pipeline.Pipeline;
import java.util.Collection;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.search.mapper.orm.Search;

/**
 * Writes, outbox polling and the index, all in this JVM. Hibernate Search cannot be paused, so it
 * is started again with or without its event processor, outside the timings.
 */
public final class SearchPipeline implements Pipeline, AutoCloseable {
  private final DataSource pool;
  private SessionFactory sessions;
  private boolean processing;

  private SearchPipeline(DataSource pool) {
    this.pool = pool;
    sessions = open(pool, false, "update");
    // An earlier run may have been killed.
    sessions.inTransaction(session -> {
      session.createNativeMutationQuery("delete from HSEARCH_OUTBOX_EVENT").executeUpdate();
      session.createNativeMutationQuery("delete from HSEARCH_AGENT").executeUpdate();
    });
  }

  public static void main(String[] names) throws Exception {
    Logger.getLogger("").setLevel(Level.WARNING);
    try (HikariDataSource pool = new HikariDataSource()) {
      // The switch that lets the driver send the outbox's batches as one statement each.
      pool.setJdbcUrl(Run.setting("SPRING_DATASOURCE_URL") + "&rewriteBatchedStatements=true");
      pool.setUsername(Run.setting("SPRING_DATASOURCE_USERNAME"));
      pool.setPassword(Run.setting("SPRING_DATASOURCE_PASSWORD"));
      try (SearchPipeline pipeline = new SearchPipeline(pool)) {
        new Contest(Side.PEER, pipeline).run(names);
      }
    }
  }

  @Override
  public void attend(long concert, long user) {
    sessions.inTransaction(session ->
        session.persist(new Attendance(session.getReference(Concert.class, concert), user)));
  }

  @Override
  public Map<Long, Document> read(Collection<Long> artists) {
    return sessions.fromSession(session ->
        Search.session(session)
            .search(Artist.class)
            .select(f ->
                f.composite()
                    .from(
                        f.id(Long.class),
                        f.field("name", String.class),
                        f.field("fans", Long.class))
                    .as((id, name, fans) -> Map.entry(id, new Document(name, fans))))
            .where(f -> f.id().matchingAny(artists))
            .fetchHits(artists.size())
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  @Override
  public void pause() {
    process(false);
  }

  @Override
  public void resume() {
    process(true);
  }

  @Override
  public void settle() throws Exception {
    Pace.await(
        "the outbox", () -> Sql.numbers("select 1 from HSEARCH_OUTBOX_EVENT limit 1").isEmpty());
  }

  /** With a processor running, the mass indexer would first wait seconds for it to stand aside. */
  @Override
  public void clear() {
    pause();
    Search.mapping(sessions).scope(Artist.class).schemaManager().dropAndCreate();
  }

  @Override
  public void rebuild() throws InterruptedException {
    Search.mapping(sessions)
        .scope(Artist.class)
        .massIndexer()
        .purgeAllOnStart(false)
        .batchSizeToLoadObjects(100)
        .idFetchSize(Integer.MIN_VALUE) // how MySQL's driver is told to stream
        .startAndWait();
  }

  @Override
  public void close() {
    sessions.close();
  }

  private void process(boolean wanted) {
    if (processing != wanted) {
      sessions.close();
      sessions = open(pool, wanted, "none");
      processing = wanted;
    }
  }

  private static SessionFactory open(DataSource pool, boolean processing, String ddl) {
    Configuration settings =
        new Configuration()
            .addAnnotatedClass(Artist.class)
            .addAnnotatedClass(Concert.class)
            .addAnnotatedClass(Attendance.class)
            .setProperty("hibernate.hbm2ddl.auto", ddl)
            .setProperty("hibernate.hbm2ddl.default_constraint_mode", "NO_CONSTRAINT")
            .setProperty("hibernate.jdbc.batch_size", 50)
            .setProperty("hibernate.default_batch_fetch_size", 50)
            .setProperty("hibernate.search.backend.directory.root", Run.setting("BENCH_INDEX"))
            .setProperty("hibernate.search.backend.lucene_version", "LATEST")
            .setProperty("hibernate.search.coordination.strategy", "outbox-polling")
            // At the default pulse of 2 s, the mass indexer waits longer than it works.
            .setProperty("hibernate.search.coordination.mass_indexer.polling_interval", 10)
            .setProperty("hibernate.search.coordination.mass_indexer.pulse_interval", 100)
            .setProperty("hibernate.search.coordination.event_processor.enabled", processing);
    if (processing) {
      settings.setProperty("hibernate.search.coordination.event_processor.polling_interval", 10);
    }
    settings.getProperties().put("hibernate.connection.datasource", pool);
    return settings.buildSessionFactory();
  }
}
