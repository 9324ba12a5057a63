package dev.silovator.music.concert;

import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

/** Both writes are one statement, and can be repeated or raced without harm. */
public interface AttendanceRepository extends JpaRepository<Attendance, Attendance.Pair> {
  @Modifying
  @Transactional
  @Query(
      nativeQuery = true,
      value =
          """
          insert into attendance (concert_id, user_id) values (:concertId, :userId)
          on duplicate key update user_id = user_id\
          """)
  void mark(long concertId, long userId);

  @Modifying
  @Transactional
  @Query("delete from Attendance a where a.id.concertId = :concertId and a.id.userId = :userId")
  void unmark(long concertId, long userId);
}
