package dev.silovator.faults;

import com.mongodb.client.MongoCollection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;

/** Copies of the two databases. Nobody else may write while one is taken or put back. */
final class Backups {
  private static final List<String> TABLES =
      List.of("artist", "concert", "user_account", "performance", "attendance");

  private Backups() {}

  /**
   * Copies the tables, and returns what restores them and the GTID set, as a dump's script does.
   */
  static Runnable ofMySql(Site site) {
    StringBuilder save = new StringBuilder("create database if not exists backup;");
    StringBuilder load = new StringBuilder("set foreign_key_checks = 0;");
    for (String table : TABLES) {
      save.append(
          """
          create table if not exists backup.%1$s like %1$s;
          delete from backup.%1$s; insert into backup.%1$s select * from %1$s;\
          """
              .formatted(table));
      load.append("delete from %1$s; insert into %1$s select * from backup.%1$s;".formatted(table));
    }
    site.sql.execute(unlogged(save));
    String gtids = site.sql.queryForObject("select @@gtid_executed", String.class);
    load.append("set foreign_key_checks = 1; reset binary logs and gtids;");
    load.append("set global gtid_purged = '" + gtids + "';");
    return () -> site.sql.execute(unlogged(load));
  }

  /** Copies every collection, and returns what restores them. Their indexes stay. */
  static Runnable ofMongoDb(Site site) {
    Map<String, List<Document>> copy = new HashMap<>();
    for (String name : site.store.listCollectionNames()) {
      copy.put(name, site.store.getCollection(name).find().into(new ArrayList<>()));
    }
    return () -> {
      for (String name : site.store.listCollectionNames()) {
        MongoCollection<Document> collection = site.store.getCollection(name);
        collection.deleteMany(new Document());
        if (!copy.getOrDefault(name, List.of()).isEmpty()) {
          collection.insertMany(copy.get(name));
        }
      }
    };
  }

  private static String unlogged(CharSequence statements) {
    return "set sql_log_bin = 0;" + statements + "set sql_log_bin = 1";
  }
}
