@import dev.silovator.app.web.Frame
@import dev.silovator.app.web.Role
@import dev.silovator.app.web.Words
@import dev.silovator.music.site.Directory
@import dev.silovator.music.site.DirectoryPage
@import java.util.List
@param Frame frame
@param String kind
@param DirectoryPage list
@param List<Directory.Entry> newest
@template.part.layout(frame = frame, title = Words.section(kind), content = @`
  <header class="hero">
    <p class="kicker">${Words.number(list.page().total())} in all</p>
    <h1>${Words.section(kind)}</h1>
    @if(frame.is(Role.EDITOR) && !kind.equals("users"))
      <div class="actions"><a class="button" href="/${kind}/new">${kind.equals("artists") ? "Add an artist" : "Add a venue"}</a></div>
    @endif
  </header>
  @if(!newest.isEmpty())
    <section>
      <h2>Newest</h2>
      @template.part.entries(kind, newest)
    </section>
  @endif
  <section>
    <h2>A to Z</h2>
    @template.part.entries(kind, list.entries())
    @template.part.pager(list.page(), "/" + kind)
  </section>
  <p class="lag">The A to Z can lag by about ten seconds. Search never does.</p>
`)
