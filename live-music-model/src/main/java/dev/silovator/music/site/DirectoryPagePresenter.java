package dev.silovator.music.site;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.music.listing.Page;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "directory_page", onDemand = true, idle = "10m", atMostEvery = "10s")
final class DirectoryPagePresenter implements DirectoryPage {
  private final Page page;
  private final List<Directory.Entry> entries;

  DirectoryPagePresenter(@Key Address address, JdbcClient jdbc) {
    this.page = Page.of(address.page(), 60, address.directory().size(jdbc));
    this.entries = address.directory().byName(jdbc, page);
  }

  @Override
  public Page page() {
    return page;
  }

  @Override
  public List<Directory.Entry> entries() {
    return entries;
  }
}
