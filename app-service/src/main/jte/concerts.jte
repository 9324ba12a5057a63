@import dev.silovator.app.web.Frame
@import dev.silovator.app.web.Role
@import dev.silovator.app.web.Words
@import dev.silovator.music.listing.Gigs
@param Frame frame
@param Gigs gigs
@template.part.layout(frame = frame, title = "Concerts", content = @`
  <header class="hero">
    <p class="kicker">${Words.number(gigs.page().total())} in all</p>
    <h1>Concerts</h1>
    @if(frame.is(Role.EDITOR))
      <div class="actions"><a class="button" href="/concerts/new">Add a concert</a></div>
    @endif
  </header>
  <section>
    <h2>Latest date first</h2>
    @template.part.gigs(gigs.items())
    @template.part.pager(gigs.page(), "/concerts")
  </section>
  <p class="lag">This list can lag by about ten seconds.</p>
`)
