package dev.silovator.music.site;

import dev.silovator.Key;
import dev.silovator.Presenter;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "directory_newest", onDemand = true, idle = "10m")
record NewestPresenter(@Key Directory directory, JdbcClient jdbc) implements Newest {
  @Override
  public List<Directory.Entry> entries() {
    return directory.select(jdbc, "order by id desc limit 6");
  }
}
