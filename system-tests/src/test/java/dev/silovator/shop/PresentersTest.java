package dev.silovator.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.silovator.NoKey;
import dev.silovator.Silo;
import dev.silovator.definition.Definitions;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.read.Silos;
import dev.silovator.shop.Presenters.Text;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.jdbc.core.JdbcTemplate;

/** Each way of mapping rows and each kind of presenter stays right under plain SQL. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PresentersTest {
  private final Deployment on = new Deployment(Shop.class, Shop.SCHEMA);
  private final Node node =
      on.both(
          "spring.jpa.hibernate.naming.physical-strategy=org.hibernate.boot.model.naming.PhysicalNamingStrategySnakeCaseImpl");
  private final AtomicLong orders = new AtomicLong(4_000_000_000L);
  private UUID product;

  @BeforeEach
  void aProduct() {
    product = product("Lamp");
  }

  @AfterEach
  void silosAgreeWithTheModel() {
    node.tester().assertAgreesWithModel();
  }

  @AfterAll
  void stop() {
    on.close();
  }

  @Test
  void anElementCollectionInATableWithNoPrimaryKey() {
    assertThat(stored("tags", product)).isEqualTo("Lamp[]");
    sql("insert into product_tag values (ID, 'brass'), (ID, 'tall')");
    assertThat(stored("tags", product)).isEqualTo("Lamp[brass, tall]");
    sql("delete from product_tag where tag = 'tall' and product_id = ID");
    assertThat(stored("tags", product)).isEqualTo("Lamp[brass]");
  }

  @Test
  void aRestrictedRowLosesItsDocumentAndGetsItBack() {
    sql("update product set deleted = true where id = ID");
    assertThat(stored("tags", product)).isNull();
    sql("update product set deleted = false where id = ID");
    assertThat(stored("tags", product)).isEqualTo("Lamp[]");
  }

  @Test
  void aSubclassFollowsBothItsTables() {
    assertThat(stored("book", product)).isNull();
    sql("insert into book values (ID, 'Ada')");
    assertThat(stored("book", product)).isEqualTo("Lamp by Ada");
    sql("update product set name = 'Light' where id = ID");
    assertThat(stored("book", product)).isEqualTo("Light by Ada");
  }

  @Test
  void aCompositeKeyWithQuotedNamesAndAnUnsignedPart() {
    long order = orders.incrementAndGet();
    sql("insert into `Order Line` values (" + order + ", 2, ID, 3)");
    assertThat(stored("line", order + "/2")).isEqualTo("3 x Lamp");
    sql("update `Order Line` set line = 5 where product_id = ID");
    assertThat(stored("line", order + "/5")).isEqualTo("3 x Lamp");
    assertThat(stored("line", order + "/2")).isNull();
  }

  @Test
  void aTextPrimaryKeyFollowsItsCollation() {
    sql("insert into region values ('Île', 'Paris')");
    assertThat(stored("region", "Île")).isEqualTo("Paris");
    assertThat(read("region", "ILE")).isEqualTo("Paris");
    sql("update region set name = 'Versailles' where code = 'ile'");
    assertThat(stored("region", "ILE")).isEqualTo("Versailles");
  }

  @Test
  void criteriaAndBatchFetching() {
    long order = orders.incrementAndGet();
    sql(
        "insert into `Order Line` values ("
            + order
            + ", 1, ID, 1), ("
            + order
            + ", 2, uuid_to_bin('"
            + product("Desk")
            + "'), 1)");
    assertThat(read("order_items", order)).isEqualTo("[Lamp, Desk]");
    sql("update product set name = 'Light' where id = ID");
    assertThat(stored("order_items", order)).isEqualTo("[Light, Desk]");
    node.tester()
        .assertNoCoarseDependency("order_items", "line", "tags", "book", "sold", "label", "region");
  }

  @Test
  void aViewInsideACteAndItsRedefinition() {
    sql("insert into `Order Line` values (" + orders.incrementAndGet() + ", 1, ID, 4)");
    assertThat(stored("sold", product)).isEqualTo("4");
    sql(
        "create or replace view sales as select l.product_id, sum(l.quantity) * max(r.id) * count(t.tag) as sold from `Order Line` l join rate r on r.id = 1 left join product_tag t on t.product_id = l.product_id group by l.product_id");
    assertThat(stored("sold", product)).isEqualTo("0");
    sql("insert into product_tag values (ID, 'one')");
    assertThat(stored("sold", product)).isEqualTo("4");
    sql(
        "create or replace view sales as select product_id, sum(quantity) as sold from `Order Line` group by product_id");
  }

  @Test
  void aStoredFunctionDependsOnTheDeclaredTablesAlone() {
    sql("update rate set percent = 21");
    assertThat(stored("vat", NoKey.INSTANCE)).isEqualTo("21");
    long builds = node.count("vat", "builds");
    product("Unrelated");
    node.tester().awaitDrained();
    assertThat(node.count("vat", "builds")).isEqualTo(builds);
    assertThatThrownBy(() -> node.tester().assertNoCoarseDependency("vat"))
        .hasMessageContaining("rate");
  }

  @Test
  void aPresenterThatReadsAnotherDependsOnItsRows() {
    sql("insert into product_tag values (ID, 'brass')");
    assertThat(stored("label", product)).isEqualTo("<Lamp[brass]>");
  }

  @Test
  void aStatedTimeRebuildsThatDocumentThenAndNoOtherMidnightDoes() {
    LocalDate today = LocalDate.now(node.bean(Clock.class));
    sql("update product set launch = '" + today.plusDays(3) + "' where id = ID");
    assertThat(stored("launch", product)).isEqualTo("soon");
    long builds = node.count("launch", "builds");

    node.tester().advanceClock(Duration.ofDays(1));
    assertThat(stored("launch", product)).isEqualTo("soon");
    assertThat(node.count("launch", "builds")).isEqualTo(builds);

    node.tester().advanceClock(Duration.ofDays(2));
    assertThat(silo("launch").get(product).text()).isEqualTo("out");
    assertThat(stored("launch", product)).isEqualTo("out");
  }

  @Test
  void readingTheInjectedClockOrMySqlsDateMakesADocumentDue() {
    node.tester().advanceClock(Duration.ofDays(1));
    Clock clock = node.bean(Clock.class);
    assertThat(stored("clock", NoKey.INSTANCE)).isEqualTo(LocalDate.now(clock).toString());
    assertThat(on.document("clock", NoKey.INSTANCE).getDate("dueAt").toInstant())
        .isEqualTo(LocalDate.now(clock).plusDays(1).atStartOfDay(clock.getZone()).toInstant());
    assertThat(on.document("sql_date", NoKey.INSTANCE).getDate("dueAt").toInstant())
        .isBetween(clock.instant(), clock.instant().plus(Duration.ofDays(1)));
  }

  @Test
  void aCronRefreshesWithoutAChange() {
    String before = stored("hourly", NoKey.INSTANCE);
    assertThat(silo("hourly").get(NoKey.INSTANCE).text()).isEqualTo(before);
    node.tester().advanceClock(Duration.ofHours(1));
    assertThat(stored("hourly", NoKey.INSTANCE)).isNotEqualTo(before);
  }

  @Test
  void aLaggingPresenterIsNotRebuiltWithinItsIntervalEvenForTheWriter() {
    String before = stored("region_count", NoKey.INSTANCE);
    node.bean(JdbcTemplate.class).update("insert into region values ('north', 'North')");
    await()
        .until(() ->
            on.document("region", "north") != null
                && on.document("region_count", NoKey.INSTANCE).getBoolean("dirty"));
    await()
        .during(Duration.ofSeconds(1))
        .until(() -> before.equals(silo("region_count").get(NoKey.INSTANCE).text()));

    assertThat(stored("region_count", NoKey.INSTANCE))
        .isEqualTo(Integer.toString(Integer.parseInt(before) + 1));
  }

  @Test
  void aBuildNeverSeesTheCallersIdentity() {
    Shop.SIGNED_IN.set("Ada");
    try {
      for (int i = 0; i < 8; i++) {
        assertThat(silo("identity").get("key " + i).text()).isEqualTo("for null");
      }
    } finally {
      Shop.SIGNED_IN.remove();
    }
  }

  @Test
  void aTableOfAnotherDatabaseIsRefusedWithTheFix() {
    assertThatThrownBy(() -> silo("elsewhere").find("any"))
        .hasMessageContainingAll("time_zone", "refresh");
  }

  @Test
  void aDocumentTooLargeForMongoDbIsServedFromTheModel() {
    assertThat(silo("huge").get(17).text()).hasSize(17 << 20);
    assertThat(on.document("huge", 17)).isNull();
    assertThat(read("huge", 1)).hasSize(1 << 20);
    assertThat(on.document("huge", 1)).isNotNull();
  }

  @Test
  void everyKindOfValueComesBackEqualInAnotherTimeZone() {
    node.tester().awaitDrained();
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Kiritimati"));
    try {
      long fromStore = node.count("all_values", "store");
      assertThat(node.silo(NoKey.class, Presenters.Values.class).get(NoKey.INSTANCE).everything())
          .isEqualTo(Presenters.Everything.SAMPLE);
      assertThat(node.count("all_values", "store")).isEqualTo(fromStore + 1);
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  private UUID product(String name) {
    UUID id = new UUID(ThreadLocalRandom.current().nextLong(), 0x0100000000000000L);
    on.sql()
        .update("insert into product (id, name) values (uuid_to_bin(?), ?)", id.toString(), name);
    return id;
  }

  private void sql(String statement) {
    on.sql().execute(statement.replace("ID", "uuid_to_bin('" + product + "')"));
  }

  private String stored(String silo, Object key) {
    node.tester().awaitDrained();
    return (String) on.stored(silo, key, "text");
  }

  private String read(String silo, Object key) {
    node.tester().awaitDrained();
    return silo(silo).get(key).text();
  }

  @SuppressWarnings("unchecked")
  private Silo<Object, Text> silo(String name) {
    return (Silo<Object, Text>) node.bean(Silos.class).of(node.bean(Definitions.class).get(name));
  }
}
