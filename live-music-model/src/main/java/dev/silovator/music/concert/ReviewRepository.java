package dev.silovator.music.concert;

import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

public interface ReviewRepository extends JpaRepository<Review, Long> {
  Optional<Review> findByConcertIdAndUserId(long concertId, long userId);

  @Modifying
  @Transactional
  @Query("delete from Review r where r.concertId = :concertId and r.userId = :userId")
  void remove(long concertId, long userId);
}
