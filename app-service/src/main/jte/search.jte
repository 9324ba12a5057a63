@import dev.silovator.app.web.Frame
@import dev.silovator.app.web.Words
@import dev.silovator.music.site.Directory
@import java.util.List
@import java.util.Map
@param Frame frame
@param String query
@param Map<String, List<Directory.Entry>> results
@param int limit
@template.part.layout(frame = frame, title = "Search", query = query, content = @`
  <header class="hero">
    <p class="kicker">Search</p>
    <h1>${query.isEmpty() ? "Artists, venues and people" : query}</h1>
    @if(results.isEmpty())
      <p>${query.isEmpty() ? "Type a name in the box above." : "Nothing has that name. Try its first few letters."}</p>
    @endif
  </header>
  @for(var result : results.entrySet())
    <section>
      <h2>${Words.section(result.getKey())}</h2>
      @template.part.entries(result.getKey(), result.getValue())
      @if(result.getValue().size() == limit)
        <p class="lag">These are the first ${limit}. Type more of the name to narrow them.</p>
      @endif
    </section>
  @endfor
`)
