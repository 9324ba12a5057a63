package dev.silovator.inputs.clock;

import dev.silovator.Key;
import dev.silovator.NoKey;
import dev.silovator.Presenter;
import dev.silovator.RowChange;
import dev.silovator.Silo;
import dev.silovator.SiloHarmless;
import dev.silovator.SiloListener;
import dev.silovator.SiloTime;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;

/** An application whose presenters read the clock, or are refreshed by other means. */
@SpringBootConfiguration
@EnableAutoConfiguration
class Sales {
  static final String SCHEMA =
      """
      create table sale (id bigint primary key, ends_at_millis bigint not null, zone varchar(50) not null);
      insert into sale values (1, 0, 'Asia/Kathmandu');
      """;
  static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");

  @Bean
  @ConditionalOnBooleanProperty(name = "silo.worker.enabled", matchIfMissing = true)
  SaleListener saleListener(Silo<Long, Count> counts) {
    return new SaleListener(counts);
  }

  @Entity(name = "Sale")
  static class Sale implements SaleView {
    @Id Long id;
    long endsAtMillis;
    String zone;

    @Override
    public boolean isOnSale() {
      return Instant.now().toEpochMilli() < endsAtMillis;
    }
  }

  interface SaleView {
    boolean isOnSale();
  }

  interface Text {
    String text();
  }

  interface Count {
    long count();
  }

  interface SaleList {
    List<SaleView> sales();
  }

  @Presenter(collection = "on_sale", of = Sale.class)
  record OnSale(Sale sale) implements Text {
    @Override
    public String text() {
      return sale.isOnSale() ? "on sale" : "ended";
    }
  }

  /** Only the codec calls {@code isOnSale}. */
  @Presenter(collection = "sale_list", of = Sale.class)
  record ListOfViews(Sale sale) implements SaleList {
    @Override
    public List<SaleView> sales() {
      return List.of(sale);
    }
  }

  @Presenter(collection = "date_in_to_string")
  record DateInToString() implements Text {
    @Override
    public String text() {
      return "constant";
    }

    @Override
    public String toString() {
      return LocalDate.now(TOKYO).toString();
    }
  }

  @Presenter(collection = "system_date")
  record SystemDate() implements Text {
    @Override
    public String text() {
      return LocalDate.now(TOKYO).toString();
    }
  }

  @Presenter(collection = "injected_date")
  record InjectedDate(Clock clock) implements Text {
    @Override
    public String text() {
      return Year.now(clock.withZone(TOKYO)) + " " + LocalDate.now(clock.withZone(TOKYO));
    }
  }

  @Presenter(collection = "variable_zone", of = Sale.class)
  record VariableZone(Sale sale) implements Text {
    @Override
    public String text() {
      return LocalDate.now(ZoneId.of(sale.zone)).toString();
    }
  }

  @Presenter(collection = "nested_date")
  record NestedDate(@Qualifier("system_date") Silo<NoKey, Text> dates) implements Text {
    @Override
    public String text() {
      return dates.get(NoKey.INSTANCE).text();
    }
  }

  @Presenter(collection = "stated")
  record Stated(SiloTime time) implements Text {
    @Override
    public String text() {
      time.neverChanges();
      return String.valueOf(Instant.now().isAfter(Instant.EPOCH));
    }
  }

  @Presenter(collection = "logged")
  static final class Logged implements Text {
    private final long startMillis = System.currentTimeMillis();

    @Override
    public String text() {
      LoggerFactory.getLogger(Logged.class).debug("{}", System.currentTimeMillis() - startMillis);
      return "constant";
    }
  }

  @Presenter(collection = "refreshed", refresh = "1h")
  record Refreshed() implements Text {
    @Override
    public String text() {
      return CompletableFuture.supplyAsync(() -> "refreshed").join();
    }
  }

  @Presenter(collection = "nested_refreshed")
  record NestedRefreshed(@Qualifier("refreshed") Silo<NoKey, Text> inner) implements Text {
    @Override
    public String text() {
      return inner.get(NoKey.INSTANCE).text();
    }
  }

  @Presenter(collection = "exempt")
  @SiloHarmless(calls = "CompletableFuture.supplyAsync")
  record Exempt() implements Text {
    @Override
    public String text() {
      return CompletableFuture.supplyAsync(() -> "exempt").join();
    }
  }

  @Presenter(collection = "listened")
  record Listened(@Key Long id, JdbcClient jdbc) implements Count {
    @Override
    public long count() {
      return CompletableFuture.supplyAsync(
              () -> jdbc.sql("select count(*) from sale").query(Long.class).single())
          .join();
    }
  }

  record SaleListener(Silo<Long, Count> counts) {
    @SiloListener(of = Sale.class)
    void regenerateCount(RowChange<Long> change) {
      counts.generate(change.id());
    }
  }
}
