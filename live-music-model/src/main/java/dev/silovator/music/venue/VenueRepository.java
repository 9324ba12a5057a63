package dev.silovator.music.venue;

import jakarta.persistence.LockModeType;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

public interface VenueRepository extends JpaRepository<Venue, Long> {
  @Lock(LockModeType.PESSIMISTIC_WRITE)
  Optional<Venue> findLockedById(long id);
}
