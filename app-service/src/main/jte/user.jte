@import dev.silovator.app.web.Frame
@import dev.silovator.app.web.Role
@import dev.silovator.music.user.UserPage
@param Frame frame
@param long id
@param UserPage user
@template.part.layout(frame = frame, title = user.name(), content = @`
  <header class="hero">
    <p class="kicker">Gigography of ${user.username()}</p>
    <h1>${user.name()}</h1>
    <dl class="stats">
      @template.part.stat(user.diary().past().page().total(), "past concerts", "past-concerts")
      @template.part.stat(user.artistsSeen(), "artists seen", "artists-seen")
      @template.part.stat(user.diary().upcoming().page().total(), "to come")
    </dl>
    !{boolean own = Long.valueOf(id).equals(frame.userId());}
    @if(own || frame.is(Role.ADMIN))
      <div class="actions">
        @if(own)
          <a class="button" href="/import">Import your history</a>
        @endif
        @if(frame.is(Role.ADMIN))
          <a class="button quiet" href="/users/${id}/access">Role and invitation</a>
        @endif
      </div>
    @endif
  </header>
  <div class="columns">
    <div>
      @template.part.diary(user.diary(), "/users/" + id)
    </div>
    <aside>
      <section>
        <h2>Most seen artists</h2>
        @template.part.ranking(user.mostSeen(), "time")
      </section>
    </aside>
  </div>
`)
