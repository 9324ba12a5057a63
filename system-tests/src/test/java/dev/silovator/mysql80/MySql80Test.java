package dev.silovator.mysql80;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.Presenter;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.servers.TestServers;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

class MySql80Test {
  private static final String SILO = "free_seat";
  private static final String SCHEMA =
      """
      create table seat (id bigint primary key, label varchar(9));
      create table customer (id bigint primary key);
      create table booking (id bigint primary key, seat_id bigint, customer_id bigint, key (seat_id),
        foreign key (customer_id) references customer (id) on delete cascade);
      insert into seat values (1, 'A1'), (2, 'A2');
      insert into customer values (1);
      insert into booking values (1, 2, 1)\
      """;

  @SpringBootConfiguration
  @EnableAutoConfiguration
  static class Application {}

  @Entity(name = "Seat")
  static class Seat {
    @Id Long id;
    String label;
  }

  @Entity(name = "Booking")
  static class Booking {
    @Id Long id;
    Long seatId;
  }

  interface FreeSeat {
    String label();
  }

  @Presenter(
      collection = SILO,
      of = Seat.class,
      where = "not exists (select 1 from Booking b where b.seatId = e.id)")
  record FreeSeatPresenter(Seat seat) implements FreeSeat {
    @Override
    public String label() {
      return seat.label;
    }
  }

  @Test
  void regeneratesDocumentsAfterUpdateAndUnloggedCascade() {
    try (var deployment = new Deployment(TestServers.shared(), "8.0", Application.class, SCHEMA)) {
      Node node = deployment.both();
      awaitStoredLabel(deployment, 1, "A1");
      node.tester().awaitDrained();

      deployment.sql().update("update seat set label = 'B1' where id = 1");
      awaitStoredLabel(deployment, 1, "B1");
      assertThat(node.silo(Long.class, FreeSeat.class).get(1L).label()).isEqualTo("B1");
      assertThat(deployment.stored(SILO, 2, "label")).isNull();

      // The cascade deletes the booking, with no event, and so makes seat 2 a root.
      deployment.sql().update("delete from customer");
      awaitStoredLabel(deployment, 2, "A2");
    }
  }

  private static void awaitStoredLabel(Deployment deployment, long seatId, String expected) {
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () -> assertThat(deployment.stored(SILO, seatId, "label")).isEqualTo(expected));
  }
}
