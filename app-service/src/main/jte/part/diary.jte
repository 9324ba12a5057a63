@import dev.silovator.app.web.Words
@import dev.silovator.music.listing.Diary
@param Diary diary
@param String home
@param boolean withVenue = true
@if(diary.upcoming().page().total() > 0)
  <section>
    <h2>Upcoming concerts <small>${Words.number(diary.upcoming().page().total())}</small></h2>
    @template.part.gigs(gigs = diary.upcoming().items(), withVenue = withVenue)
    @template.part.pager(diary.upcoming().page(), home + "/upcoming")
  </section>
@endif
<section>
  <h2>Past concerts <small>${Words.number(diary.past().page().total())}</small></h2>
  @if(diary.past().page().total() == 0)
    <p class="muted">None yet.</p>
  @endif
  @template.part.gigs(gigs = diary.past().items(), withVenue = withVenue)
  @template.part.pager(diary.past().page(), home + "/past")
</section>
