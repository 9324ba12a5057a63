package dev.silovator.music.listing;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.SiloTime;

@Presenter(collection = "diary_page", onDemand = true, idle = "1h")
record DiaryPagePresenter(@Key DiaryPage.Address address, Diaries diaries, SiloTime time)
    implements DiaryPage {
  @Override
  public Gigs gigs() {
    return diaries.page(address, time);
  }
}
