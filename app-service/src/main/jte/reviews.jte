@import dev.silovator.app.web.Frame
@import dev.silovator.music.concert.ConcertPage
@import dev.silovator.music.concert.Reviews
@param Frame frame
@param long id
@param ConcertPage concert
@param Reviews reviews
@template.part.layout(frame = frame, title = "Reviews of " + concert.heading(), content = @`
  @template.part.heading("Reviews", concert.heading(), "/concerts/" + id)
  <section>
    @template.part.reviews(id, reviews)
  </section>
`)
