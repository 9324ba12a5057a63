package dev.silovator.shop;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.Silo;
import dev.silovator.SiloHarmless;
import dev.silovator.SiloTime;
import dev.silovator.harness.Gates;
import dev.silovator.shop.Shop.Book;
import dev.silovator.shop.Shop.Line;
import dev.silovator.shop.Shop.Product;
import dev.silovator.shop.Shop.Region;
import jakarta.persistence.EntityManager;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Root;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Presenters of one text each, every one reaching its rows in another way. */
final class Presenters {
  private Presenters() {}

  interface Text {
    String text();
  }

  @Presenter(collection = "tags", of = Product.class)
  record ElementCollection(Product product) implements Text {
    @Override
    public String text() {
      return product.name + new TreeSet<>(product.tags);
    }
  }

  @Presenter(collection = "book", of = Book.class)
  record Subclass(Book book) implements Text {
    @Override
    public String text() {
      return book.name + " by " + book.author;
    }
  }

  @Presenter(collection = "line", of = Line.class)
  record CompositeKey(Line line) implements Text {
    @Override
    public String text() {
      return line.quantity + " x " + line.product.name();
    }
  }

  @Presenter(collection = "region", of = Region.class)
  record TextKey(Region region) implements Text {
    @Override
    public String text() {
      return region.name;
    }
  }

  @Presenter(collection = "order_items")
  record CriteriaAndBatchFetching(@Key Long order, EntityManager entities) implements Text {
    @Override
    public String text() {
      CriteriaBuilder criteria = entities.getCriteriaBuilder();
      CriteriaQuery<Line> query = criteria.createQuery(Line.class);
      Root<Line> line = query.from(Line.class);
      query
          .where(criteria.equal(line.get("id").get("order"), order))
          .orderBy(criteria.asc(line.get("id").get("line")));
      return entities.createQuery(query).getResultList().stream()
          .map(each -> each.product.name())
          .toList()
          .toString();
    }
  }

  @Presenter(collection = "sold", of = Product.class)
  record ViewAndCte(@Key UUID id, EntityManager entities) implements Text {
    @Override
    public String text() {
      return entities
          .createNativeQuery(
              "with own as (select sold from sales where product_id = ?1) select coalesce(max(sold), 0) from own")
          .setParameter(1, id)
          .getSingleResult()
          .toString();
    }
  }

  @Presenter(collection = "vat", tables = "rate")
  record StoredFunction(JdbcClient jdbc) implements Text {
    @Override
    public String text() {
      return jdbc.sql("select vat()").query(String.class).single();
    }
  }

  @Presenter(collection = "label", of = Product.class)
  record Nested(@Key UUID id, @Qualifier("tags") Silo<UUID, Text> tags) implements Text {
    @Override
    public String text() {
      return "<" + tags.get(id).text() + ">";
    }
  }

  @Presenter(collection = "launch", of = Product.class, where = "e.launch is not null")
  record StatedTime(Product product, SiloTime time) implements Text {
    @Override
    public String text() {
      if (time.today().isBefore(product.launch)) {
        time.changesAt(product.launch.atStartOfDay(ZoneOffset.UTC).toInstant());
        return "soon";
      }
      time.neverChanges();
      return "out";
    }
  }

  @Presenter(collection = "clock")
  record InjectedClock(Clock clock) implements Text {
    @Override
    public String text() {
      return LocalDate.now(clock).toString();
    }
  }

  @Presenter(collection = "sql_date")
  record SqlDate(JdbcClient jdbc) implements Text {
    @Override
    public String text() {
      return jdbc.sql("select count(*) from product where launch <= current_date")
          .query(String.class)
          .single();
    }
  }

  @Presenter(collection = "hourly", refresh = "0 0 * * * *")
  record Refreshed(Gates gates) implements Text {
    @Override
    public String text() {
      gates.pass("hourly");
      return "build " + gates.passes("hourly");
    }
  }

  @Presenter(collection = "region_count", atMostEvery = "1h")
  record Lagging(JdbcClient jdbc) implements Text {
    @Override
    public String text() {
      return jdbc.sql("select count(*) from region").query(String.class).single();
    }
  }

  @Presenter(collection = "identity")
  @SiloHarmless
  record Identity(@Key String ignored) implements Text {
    @Override
    public String text() {
      return "for " + Shop.SIGNED_IN.get();
    }
  }

  @Presenter(collection = "elsewhere")
  record OtherDatabase(@Key String ignored, JdbcClient jdbc) implements Text {
    @Override
    public String text() {
      return jdbc.sql("select count(*) from mysql.time_zone").query(String.class).single();
    }
  }

  @Presenter(collection = "huge")
  record Huge(@Key Integer megabytes) implements Text {
    @Override
    public String text() {
      return "x".repeat(megabytes << 20);
    }
  }

  record Nest(long id, String $name, Optional<Nest> inner) {}

  record Everything(
      LocalDate date,
      Instant micros,
      ZonedDateTime zoned,
      BigDecimal price,
      UUID uuid,
      String nothing,
      List<String> none,
      Nest nest,
      Map<String, Integer> byName,
      Map<DayOfWeek, Set<Double>> byDay) {
    static final Everything SAMPLE =
        new Everything(
            LocalDate.of(1999, 12, 31),
            Instant.parse("2027-01-02T03:04:05.123456Z"),
            ZonedDateTime.parse("2027-03-28T03:30+02:00[Europe/Paris]"),
            new BigDecimal("19.90"),
            new UUID(1, 2),
            null,
            List.of(),
            new Nest(7, "$uicideboy$", Optional.of(new Nest(8, "$$ROOT", Optional.empty()))),
            Map.of("D.J. Fen", 1, "D_J_ Fen", 2, "$ilver", 3),
            Map.of(DayOfWeek.FRIDAY, Set.of(0.1, Double.NaN)));
  }

  interface Values {
    Everything everything();
  }

  @Presenter(collection = "all_values")
  record AllValues() implements Values {
    @Override
    public Everything everything() {
      return Everything.SAMPLE;
    }
  }
}
