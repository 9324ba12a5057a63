@import dev.silovator.app.web.Frame
@import dev.silovator.music.concert.Attendees
@import dev.silovator.music.concert.ConcertPage
@param Frame frame
@param long id
@param ConcertPage concert
@param Attendees attendees
@template.part.layout(frame = frame, title = "Crowd of " + concert.heading(), content = @`
  @template.part.heading(concert.details().past() ? "Who went" : "Who’s going", concert.heading(), "/concerts/" + id)
  <section>
    @template.part.attendees(id, attendees)
  </section>
`)
