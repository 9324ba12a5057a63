package dev.silovator.music.user;

import dev.silovator.Presenter;
import dev.silovator.SiloTime;
import dev.silovator.music.listing.Diaries;
import dev.silovator.music.listing.Diary;
import dev.silovator.music.listing.Owner;
import dev.silovator.music.listing.Ranked;
import dev.silovator.music.listing.Tally;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "user_page", of = User.class)
final class UserPagePresenter implements UserPage {
  private final User user;
  private final Diary diary;
  private final List<Ranked> mostSeen;
  private long artistsSeen;

  UserPagePresenter(User user, Diaries diaries, JdbcClient jdbc, SiloTime time) {
    this.user = user;
    this.diary = diaries.firstPages(Owner.USER, user.getId(), time);
    List<Tally> top = new ArrayList<>();
    if (diary.past().page().total() > 0) {
      jdbc.sql(
              """
              select p.artist_id, count(*) as times, count(*) over () as artists
              from attendance a
                join concert c on c.id = a.concert_id
                join performance p on p.concert_id = a.concert_id
              where a.user_id = ? and c.cancelled = false and c.date < ?
              group by p.artist_id order by times desc, p.artist_id limit 10\
              """)
          .params(user.getId(), time.today())
          .query(row -> {
            top.add(new Tally(row.getLong(1), row.getLong(2)));
            artistsSeen = row.getLong(3);
          });
    }
    this.mostSeen = Tally.nameArtists(jdbc, top);
  }

  @Override
  public String username() {
    return user.getUsername();
  }

  @Override
  public String name() {
    return user.getName();
  }

  @Override
  public Diary diary() {
    return diary;
  }

  @Override
  public long artistsSeen() {
    return artistsSeen;
  }

  @Override
  public List<Ranked> mostSeen() {
    return mostSeen;
  }
}
