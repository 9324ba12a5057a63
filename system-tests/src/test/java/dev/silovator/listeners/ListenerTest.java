package dev.silovator.listeners;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.silovator.Presenter;
import dev.silovator.RowChange;
import dev.silovator.SiloListener;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import dev.silovator.worker.cli.Cli;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.io.IOError;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Import;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ListenerTest {
  private final Deployment deployment =
      new Deployment(
          Application.class,
          """
          create table item (id bigint primary key, name varchar(20));
          create table part (id varchar(20) primary key);
          """);
  private final Node node =
      deployment.both("spring.main.web-application-type=servlet", "silo.worker.token=token");
  private final Gates gates = node.bean(Gates.class);
  private final Listeners listeners = node.bean(Listeners.class);

  @SpringBootConfiguration
  @EnableAutoConfiguration
  @Import({Gates.class, Listeners.class})
  static class Application {}

  @Entity(name = "Item")
  static class Item {
    @Id Long id;
    String name;
  }

  @Entity(name = "Part")
  static class Part {
    @Id Long id;
  }

  interface ItemPage {
    String name();
  }

  @Presenter(collection = "item_page", of = Item.class)
  record ItemPresenter(Item item) implements ItemPage {
    @Override
    public String name() {
      return item.name;
    }
  }

  static class Listeners {
    final List<Long> gatedIds = new CopyOnWriteArrayList<>();
    final List<Long> otherIds = new CopyOnWriteArrayList<>();
    private final Gates gates;

    Listeners(Gates gates) {
      this.gates = gates;
    }

    @SiloListener(of = Item.class)
    void handleAfterGate(RowChange<Long> change) {
      gates.pass(change.id());
      gatedIds.add(change.id());
    }

    @SiloListener(of = Item.class)
    void handleItem(RowChange<Long> change) {
      otherIds.add(change.id());
    }

    @SiloListener(of = Part.class)
    void handlePart(RowChange<Long> change) {
      otherIds.add(change.id());
    }
  }

  @BeforeEach
  void resetListeners() {
    node.tester().awaitDrained();
    listeners.gatedIds.clear();
    listeners.otherIds.clear();
  }

  @AfterAll
  void closeDeployment() {
    deployment.close();
  }

  @Test
  void blockedListenerDelaysNoSiloOrOtherListenerAndKeepsItsOrder() {
    try (Gates.Gate gate = gates.holdNext(1L)) {
      deployment.sql().update("insert into item values (1, 'first')");
      gate.awaitReached();
      deployment.sql().update("insert into item values (2, 'second'), (3, 'third')");
      deployment.sql().update("insert into item values (4, 'fourth')");

      await().until(() -> "fourth".equals(deployment.stored("item_page", 4, "name")));
      await().until(() -> listeners.otherIds.equals(List.of(1L, 2L, 3L, 4L)));
      assertThat(listeners.gatedIds).isEmpty();
    }
    node.tester().awaitDrained();
    assertThat(listeners.gatedIds).containsExactly(1L, 2L, 3L, 4L);
  }

  @Test
  void failedAndUndecodableChangesBecomeDeadLettersThatCanBeRetried() {
    gates.onEach(
        11L,
        () -> {
          throw new IOError(new IOException("disk failure"));
        });
    deployment.sql().update("insert into item values (10, 'a'), (11, 'b'), (12, 'c')");
    deployment.sql().update("insert into part values ('no number')");
    await().atMost(ofSeconds(30)).until(() -> getProblems().contains("Dead letters: 2"));

    assertThat(listeners.gatedIds).containsExactly(10L, 12L);
    assertThat(gates.passes(11L)).isEqualTo(5);
    assertThat(runCommand("failed"))
        .contains("handleAfterGate", "create of item {id=11}", "disk failure", "not an id of Part");

    gates.clear();
    assertThat(runCommand("retry")).contains("2 dead letters");
    await().until(() -> listeners.gatedIds.equals(List.of(10L, 12L, 11L)));
  }

  @Test
  void consoleAnswersAnInternalIllegalArgumentAsAServerError() {
    var jobs = deployment.store().getCollection(deployment.property("silo.name") + ".jobs");
    String id = jobs.find(Filters.eq("kind", "FILL")).first().getString("_id");
    jobs.updateOne(Filters.eq(id), Updates.set("state", "DAMAGED"));
    try {
      assertThat(runCommand("jobs", "show", id)).contains("its log says why");
      assertThat(runCommand("explain", "item_page", "x")).contains("not a key");
    } finally {
      jobs.updateOne(Filters.eq(id), Updates.set("state", "DONE"));
    }
  }

  private String getProblems() {
    return node.bean("siloHealthIndicator", HealthIndicator.class).health().getDetails().toString();
  }

  private String runCommand(String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    Cli.run(
        Map.of("WORKER_URL", node.url("").toString(), "ADMIN_TOKEN", "token"),
        writer,
        writer,
        arguments);
    return output.toString();
  }
}
