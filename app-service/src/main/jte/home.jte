@import dev.silovator.app.web.Frame
@import dev.silovator.music.site.MostSeen
@import dev.silovator.music.site.SiteTotals
@import dev.silovator.music.site.WhatsOn
@param Frame frame
@param SiteTotals.Counts totals
@param WhatsOn whatsOn
@param MostSeen mostSeen = null
@template.part.layout(frame = frame, title = "Live music", content = @`
  <header class="hero">
    <p class="kicker">Live music</p>
    <h1>Every gig you ever went to.</h1>
    <p>Keep your concerts in one place, and see who else was in the room.</p>
    <div class="actions"><a class="button" href="${frame.userId() == null ? "/sign-up" : "/import"}">Bring your history</a></div>
    <dl class="stats">
      @template.part.stat(totals.artists(), "artists")
      @template.part.stat(totals.concerts(), "concerts")
      @template.part.stat(totals.venues(), "venues")
      @template.part.stat(totals.users(), "gig-goers")
      @template.part.stat(totals.attendances(), "attendances")
      @template.part.stat(totals.reviews(), "reviews")
      @template.part.stat(totals.reviewWords(), "words in reviews", "review-words")
    </dl>
  </header>
  <div class="columns">
    <section>
      <h2>Upcoming concerts</h2>
      @if(whatsOn.upcoming().isEmpty())
        <p class="muted">Nothing is announced.</p>
      @endif
      @template.part.gigs(whatsOn.upcoming())
    </section>
    <aside>
      <section>
        <h2>Most seen artists</h2>
        @if(mostSeen == null)
          <a data-embed="most-seen" href="/most-seen">See who</a>
        @else
          @template.part.mostSeen(mostSeen)
        @endif
      </section>
      <section>
        <h2>Popular this week</h2>
        @template.part.ranking(whatsOn.popularThisWeek(), "attendance")
      </section>
    </aside>
  </div>
  <p class="lag">The figures on this page can lag by about a minute.</p>
`)
