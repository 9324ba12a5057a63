@import dev.silovator.app.web.Frame
@import dev.silovator.app.web.Role
@import dev.silovator.app.web.Words
@import dev.silovator.music.venue.VenuePage
@param Frame frame
@param long id
@param VenuePage venue
@template.part.layout(frame = frame, title = venue.name(), content = @`
  <header class="hero">
    <p class="kicker">Venue</p>
    <h1>${venue.name()}</h1>
    <p>${venue.city()}</p>
    @if(frame.is(Role.EDITOR))
      <div class="actions">
        <a class="button" href="/concerts/new?venueId=${id}&amp;venue=${Words.inUrl(venue.name())}&amp;city=${Words.inUrl(venue.city())}">Add a concert</a>
        @template.part.editing("/venues/" + id)
      </div>
    @endif
  </header>
  @template.part.diary(venue.diary(), "/venues/" + id, false)
`)
