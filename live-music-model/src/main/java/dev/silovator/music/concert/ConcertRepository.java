package dev.silovator.music.concert;

import jakarta.persistence.LockModeType;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

public interface ConcertRepository extends JpaRepository<Concert, Long> {
  @Lock(LockModeType.PESSIMISTIC_WRITE)
  Optional<Concert> findLockedById(long id);

  boolean existsByVenueId(long venueId);
}
