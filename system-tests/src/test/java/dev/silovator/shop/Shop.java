package dev.silovator.shop;

import dev.silovator.harness.Gates;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Set;
import java.util.UUID;
import org.hibernate.annotations.BatchSize;
import org.hibernate.annotations.SQLRestriction;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The application, its tables and its entities. */
@SpringBootConfiguration
@EnableAutoConfiguration
class Shop {
  static final String SCHEMA =
      """
      create table product (id binary(16) primary key, name varchar(100) not null, price decimal(8,2) not null default 0,
        deleted boolean not null default false, launch date);
      create table book (id binary(16) primary key, author varchar(100), foreign key (id) references product (id) on delete cascade);
      create table product_tag (product_id binary(16) not null, tag varchar(30) not null,
        foreign key (product_id) references product (id) on delete cascade);
      create table `Order Line` (`Order No` int unsigned, line int, product_id binary(16) not null, quantity int not null,
        primary key (`Order No`, line), foreign key (product_id) references product (id));
      create table region (code varchar(10) primary key, name varchar(50));
      create table rate (id int primary key, percent int not null);
      insert into rate values (1, 20);
      create view sales as select product_id, sum(quantity) as sold from `Order Line` group by product_id;
      create function vat() returns int reads sql data return (select percent from rate where id = 1);
      """;

  /** Stands for a security context that new threads inherit. */
  static final InheritableThreadLocal<String> SIGNED_IN = new InheritableThreadLocal<>();

  @Bean
  Gates gates() {
    return new Gates();
  }

  @Entity(name = "Product")
  @Inheritance(strategy = InheritanceType.JOINED)
  @SQLRestriction("deleted = false")
  @BatchSize(size = 10)
  static class Product {
    @Id UUID id;
    String name;
    BigDecimal price;
    LocalDate launch;

    @ElementCollection
    @CollectionTable(name = "product_tag", joinColumns = @JoinColumn(name = "product_id"))
    @Column(name = "tag")
    Set<String> tags;

    String name() {
      return name;
    }
  }

  @Entity(name = "Book")
  static class Book extends Product {
    String author;
  }

  @Embeddable
  record LineId(@Column(name = "`Order No`") long order, int line) {}

  @Entity(name = "Line")
  @Table(name = "`Order Line`")
  static class Line {
    @EmbeddedId LineId id;

    @ManyToOne(fetch = FetchType.LAZY)
    Product product;

    int quantity;
  }

  @Entity(name = "Region")
  static class Region {
    @Id String code;
    String name;
  }
}
