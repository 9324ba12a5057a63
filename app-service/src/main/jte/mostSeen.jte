@import dev.silovator.app.web.Frame
@import dev.silovator.music.site.MostSeen
@param Frame frame
@param MostSeen mostSeen
@template.part.layout(frame = frame, title = "Most seen artists", content = @`
  @template.part.heading("Most seen artists", "Live music", "/")
  <section class="narrow">
    @template.part.mostSeen(mostSeen)
    <p class="lag">This can lag by about a minute.</p>
  </section>
`)
