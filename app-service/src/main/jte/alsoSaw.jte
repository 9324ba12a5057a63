@import dev.silovator.app.web.Frame
@import dev.silovator.music.artist.FansAlsoSaw
@param Frame frame
@param long id
@param String name
@param FansAlsoSaw alsoSaw
@template.part.layout(frame = frame, title = "Fans of " + name + " also saw", content = @`
  @template.part.heading("Fans also saw", name, "/artists/" + id)
  <section class="narrow">
    <div id="also-saw">
      @template.part.ranking(alsoSaw.artists(), "fan")
      <p class="lag">Among their ten keenest fans. It can lag by ten minutes.</p>
    </div>
  </section>
`)
