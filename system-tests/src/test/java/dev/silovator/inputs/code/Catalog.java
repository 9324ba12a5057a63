package dev.silovator.inputs.code;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PostLoad;
import jakarta.persistence.PrePersist;
import jakarta.persistence.Transient;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;
import org.springframework.security.core.context.SecurityContextHolder;

/** The entities and repositories of the scanned application. */
final class Catalog {
  private Catalog() {}

  @Entity(name = "Item")
  static class Item {
    @Id UUID id = UUID.randomUUID();
    String name;
    Instant createdAt = Instant.now();
    String createdBy;

    @OneToMany(mappedBy = "item")
    List<Offer> offers = new ArrayList<>();

    @PrePersist
    void setAuditFields() {
      createdAt = Instant.now();
      createdBy = SecurityContextHolder.getContext().getAuthentication().getName();
    }

    String getName() {
      return name;
    }

    int countOffers() {
      return offers.size();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  @Entity(name = "Offer")
  static class Offer {
    @Id Long id;
    @ManyToOne Item item;

    boolean isOnSale() {
      return true;
    }
  }

  @Entity(name = "LimitedOffer")
  static class LimitedOffer extends Offer {
    Instant endsAt;

    @Override
    boolean isOnSale() {
      return Instant.now().isBefore(endsAt);
    }
  }

  @Entity(name = "Member")
  static class Member {
    @Id Long id;
    int birthYear;
    @Transient int age;

    @PostLoad
    void computeAge() {
      age = Year.now(ZoneOffset.UTC).getValue() - birthYear;
    }
  }

  @Entity(name = "Notice")
  static class Notice {
    @Id Long id;

    @Convert(converter = TranslatingConverter.class)
    String title;
  }

  static class TranslatingConverter implements AttributeConverter<String, String> {
    @Override
    public String convertToDatabaseColumn(String value) {
      return value + Instant.now();
    }

    @Override
    public String convertToEntityAttribute(String value) {
      return value.toUpperCase(LocaleContextHolder.getLocale());
    }
  }

  interface ItemSearch {
    String findLocalized();
  }

  static class ItemSearchImpl implements ItemSearch {
    @Override
    public String findLocalized() {
      return LocaleContextHolder.getLocale().toString();
    }
  }

  interface Items extends JpaRepository<Item, UUID>, ItemSearch {
    List<Item> findByName(String name);

    @Query("select i from Item i where i.createdBy = :#{principal.username}")
    List<Item> findOwn();

    default List<Item> findNamedAfterToday() {
      return findByName(LocalDate.now(ZoneOffset.UTC).toString());
    }
  }

  interface OfferView {
    @Value("#{target.onSale}")
    boolean isAvailable();
  }

  interface Offers extends JpaRepository<Offer, Long> {
    OfferView findViewById(Long id);
  }

  interface Members extends JpaRepository<Member, Long> {}

  interface Notices extends JpaRepository<Notice, Long> {}
}
