package dev.silovator.inputs.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.silovator.NoKey;
import dev.silovator.Silo;
import dev.silovator.definition.Definitions;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.inputs.clock.Sales.Count;
import dev.silovator.inputs.clock.Sales.Text;
import dev.silovator.worker.status.Inspector;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SystemClockTest {
  private final Deployment deployment = new Deployment(Sales.class, Sales.SCHEMA);
  private final Node node = deployment.both("silo.max-staleness=1s", "silo.worker.audit-rate=0");

  @AfterAll
  void closeDeployment() {
    deployment.close();
  }

  @Test
  void saleEndsWhenTheEntityReadsTheSystemTime() {
    Silo<Long, Text> silo = getSilo("on_sale");
    await()
        .until(() -> {
          deployment
              .sql()
              .update("replace into sale values (2, ?, 'UTC')", System.currentTimeMillis() + 3000);
          node.tester().awaitDrained();
          return silo.generate(2L).orElseThrow().text().equals("on sale");
        });

    await().until(() -> silo.get(2L).text().equals("ended"));
  }

  @Test
  void accessorThatOnlyTheCodecCallsMakesTheDocumentExpire() {
    assertThat(generateAndGetDueTime("sale_list", 1L)).isBefore(Instant.now().plusSeconds(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"system_date", "injected_date", "nested_date", "date_in_to_string"})
  void dateExpiresAtTheNextMidnightOfItsZone(String siloName) {
    Instant midnightBefore = getNextMidnight(Sales.TOKYO);
    Instant dueTime = generateAndGetDueTime(siloName, NoKey.INSTANCE);

    assertThat(dueTime).isIn(midnightBefore, getNextMidnight(Sales.TOKYO));
  }

  @Test
  void dateInAVariableZoneExpiresAtTheNextMidnightOfAnyZone() {
    Instant start = Instant.now();
    Instant dueTime = generateAndGetDueTime("variable_zone", 1L);

    assertThat(dueTime).isBetween(start, Instant.now().plus(Duration.ofMinutes(15)));
    assertThat(dueTime.getEpochSecond() % Duration.ofMinutes(15).toSeconds()).isZero();
  }

  @Test
  void systemDateKeepsItsRemainingTimeWhenTheTestClockIsMoved() {
    Duration offset = Duration.ofDays(3).plusHours(5);
    node.tester().advanceClock(offset);
    try {
      assertThat(generateAndGetDueTime("system_date", NoKey.INSTANCE))
          .isCloseTo(getNextMidnight(Sales.TOKYO).plus(offset), within(1, ChronoUnit.SECONDS));
    } finally {
      node.tester().advanceClock(offset.negated());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"stated", "logged", "exempt"})
  void documentDoesNotExpire(String siloName) {
    assertThat(generateAndGetDueTime(siloName, NoKey.INSTANCE)).isNull();
  }

  @Test
  void nestedPresenterPassesOnItsRefreshPeriod() {
    assertThat(generateAndGetDueTime("nested_refreshed", NoKey.INSTANCE))
        .isCloseTo(Instant.now().plus(Duration.ofHours(1)), within(1, ChronoUnit.MINUTES));
  }

  @Test
  void explainShowsTheCallChain() {
    assertThat(
            node.bean(Inspector.class)
                .explain(node.bean(Definitions.class).get("on_sale"), "1")
                .untrackedInputs())
        .singleElement()
        .asString()
        .contains("reads the system time (Instant.now)", "OnSale.text", "Sale.isOnSale");
  }

  @Test
  void instanceWithoutTheListenerBeanStarts() {
    try (Node application = deployment.app()) {
      assertThat(application.silo(Long.class, Count.class).get(1L).count()).isPositive();
    }
  }

  private Instant generateAndGetDueTime(String siloName, Object key) {
    getSilo(siloName).generate(key);
    Date dueAt = deployment.document(siloName, key).getDate("dueAt");
    return dueAt == null ? null : dueAt.toInstant();
  }

  @SuppressWarnings("unchecked")
  private <K> Silo<K, Text> getSilo(String name) {
    return node.bean("silo." + name, Silo.class);
  }

  private static Instant getNextMidnight(ZoneId zone) {
    return LocalDate.now(zone).plusDays(1).atStartOfDay(zone).toInstant();
  }
}
