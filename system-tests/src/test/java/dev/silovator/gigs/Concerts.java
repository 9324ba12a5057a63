package dev.silovator.gigs;

import org.springframework.data.jpa.repository.JpaRepository;

public interface Concerts extends JpaRepository<Concert, Long> {
  long countByArtistsId(long artistId);
}
