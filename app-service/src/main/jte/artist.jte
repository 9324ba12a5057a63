@import dev.silovator.app.web.Frame
@import dev.silovator.app.web.Role
@import dev.silovator.app.web.Words
@import dev.silovator.music.artist.ArtistAttendance
@import dev.silovator.music.artist.ArtistPage
@param Frame frame
@param long id
@param ArtistPage artist
@param ArtistAttendance attendance
@template.part.layout(frame = frame, title = artist.name(), content = @`
  <header class="hero">
    <p class="kicker">Artist</p>
    <h1>${artist.name()}</h1>
    <dl class="stats">
      @template.part.stat(attendance.totalNumUsersSeenLive(), "saw them live", "seen-live")
      @template.part.stat(artist.diary().past().page().total(), "past concerts")
      @template.part.stat(artist.diary().upcoming().page().total(), "to come")
    </dl>
    @if(frame.is(Role.EDITOR))
      <div class="actions">
        <a class="button" href="/concerts/new?artistId=${id}&amp;lineUp=${Words.inUrl(artist.name())}">Add a concert</a>
        @template.part.editing("/artists/" + id)
      </div>
    @endif
  </header>
  <div class="columns">
    <div>
      @template.part.diary(artist.diary(), "/artists/" + id)
    </div>
    <aside>
      @if(!artist.attendanceByYear().isEmpty())
        <section>
          <h2>Attendance by year</h2>
          @template.part.chart(artist.attendanceByYear())
        </section>
      @endif
      <section>
        <h2>Top fans</h2>
        @if(attendance.topUsersSeenLive().isEmpty())
          <p class="muted">Nobody yet.</p>
        @endif
        <ol class="ranking">
          @for(var fan : attendance.topUsersSeenLive())
            <li><a href="/users/${fan.id()}">${fan.name()}</a> <span>${Words.count(fan.timesSeen(), "time")}</span></li>
          @endfor
        </ol>
      </section>
      @if(!attendance.topUsersSeenLive().isEmpty())
        <section>
          <h2>Fans also saw</h2>
          <a data-embed="also-saw" href="/artists/${id}/also-saw">See who</a>
        </section>
      @endif
    </aside>
  </div>
`)
