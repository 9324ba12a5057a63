@import dev.silovator.app.web.Frame
@import dev.silovator.music.listing.Gigs
@param Frame frame
@param String name
@param String home
@param String when
@param Gigs gigs
!{String title = when.equals("past") ? "Past concerts" : "Upcoming concerts";}
@template.part.layout(frame = frame, title = name + ": " + title, content = @`
  @template.part.heading(title, name, home)
  <section>
    @template.part.gigs(gigs.items())
    @template.part.pager(gigs.page(), home + "/" + when)
  </section>
`)
