package dev.silovator.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Filters;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.operations.labels.Labels;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class DeployTest {
  private static final int ARTISTS = 20;
  private final Deployment on = Labels.deploy();

  @BeforeEach
  void addArtists() {
    Damage.addArtists(on, ARTISTS);
  }

  @AfterEach
  void stop() {
    on.close();
  }

  @Test
  void twoVersionsRunSideBySideUntilTheOldOneIsPruned() {
    Node old = on.both("silo.worker.prune-after=0s");
    old.tester().awaitDrained();
    Node next = on.both("spring.profiles.active=wide", "silo.worker.prune-after=0s");
    next.tester().awaitDrained();
    assertThat(stored("width")).as("filled before any read").hasSize(ARTISTS);

    old.bean(JdbcTemplate.class).update("update artist set name = 'By Old' where id = 1");
    next.bean(JdbcTemplate.class).update("update artist set name = 'By New' where id = 2");
    next.bean(JdbcTemplate.class).update("insert into artist (name) values ('Born New')");
    old.bean(JdbcTemplate.class).update("delete from artist where id = 3");
    old.tester().assertAgreesWithModel();
    next.tester().awaitDrained();
    assertThat(stored("text"))
        .hasSize(2 * ARTISTS)
        .contains("Born New")
        .doesNotContain("Act 3")
        .filteredOn(text -> text.toString().startsWith("By "))
        .hasSize(4);
    assertThat(old.silo(Long.class, Labels.Label.class).find(2L).orElseThrow().text())
        .isEqualTo("By New");
    assertThat(next.silo(Long.class, Labels.WideLabel.class).find(1L).orElseThrow().width())
        .isEqualTo(6);
    assertThat(old.count(Labels.SILO, "model") + next.count(Labels.SILO, "model")).isZero();

    old.close();
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> stored("text").size() == ARTISTS && stored("width").size() == ARTISTS);
    Gigs.rename(on, 1, "Alone");
    next.tester().assertAgreesWithModel();
    assertThat(stored("text")).hasSize(ARTISTS).contains("Alone", "Born New");
  }

  @Test
  void changedLogicWithNoNewVersionLeavesNoOldDocumentAfterARollingDeploy() {
    Node old = on.both("silo.release=1");
    old.tester().awaitDrained();

    Node next = on.both("silo.release=2", "label.logic=loud");
    next.tester().awaitDrained();
    assertThat(stored("text"))
        .hasSize(ARTISTS)
        .allMatch(text -> text.toString().startsWith("ACT "));

    old.silo(Long.class, Labels.Label.class).generate(7L);
    assertThat(on.stored(Labels.SILO, 7, "text")).isEqualTo("Act 7");
    old.close();
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> "ACT 7".equals(on.stored(Labels.SILO, 7, "text")));
  }

  @Test
  void changedLogicThatOnlyReadsMoreIsNoticedToo() {
    try (Node old = on.both("silo.release=1")) {
      old.tester().awaitDrained();
    }
    Node next = on.both("silo.release=2", "label.logic=noted");
    next.tester().awaitDrained();

    on.sql().update("update artist set notes = ' (live)' where id = 4");
    next.tester().awaitDrained();

    assertThat(on.stored(Labels.SILO, 4, "text")).isEqualTo("Act 4 (live)");
  }

  private List<Object> stored(String field) {
    return on.store()
        .getCollection(Labels.SILO)
        .find(Filters.exists("fields." + field))
        .map(document -> document.get("fields", Document.class).get(field))
        .into(new ArrayList<>());
  }
}
