package dev.silovator.music.artist;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

public interface ArtistRepository extends JpaRepository<Artist, Long> {
  @Lock(LockModeType.PESSIMISTIC_WRITE)
  Optional<Artist> findLockedById(long id);

  List<Artist> findByNameOrderById(String name, Limit limit);
}
