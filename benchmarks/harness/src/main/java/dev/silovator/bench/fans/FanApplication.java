package dev.silovator.bench.fans;

import jakarta.persistence.EntityManager;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.transaction.support.TransactionTemplate;

/** An application that writes attendances, and by default publishes their events. */
@EnableAutoConfiguration
record FanApplication(TransactionTemplate transactions, EntityManager entities) {
  void attend(long concert, long user) {
    transactions.executeWithoutResult(status -> entities.persist(new Attendance(concert, user)));
  }
}
