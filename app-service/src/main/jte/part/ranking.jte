@import dev.silovator.app.web.Words
@import dev.silovator.music.listing.Ranked
@import java.util.List
@param List<Ranked> artists
@param String noun
@if(artists.isEmpty())
  <p class="muted">Nobody yet.</p>
@endif
<ol class="ranking">
  @for(var artist : artists)
    <li><a href="/artists/${artist.id()}">${artist.name()}</a> <span>${Words.count(artist.count(), noun)}</span></li>
  @endfor
</ol>
