@import dev.silovator.app.web.Frame
@import dev.silovator.app.web.Role
@import dev.silovator.app.web.Viewer
@param Frame frame
@param Viewer user
@param int days
@param String link = null
@template.part.layout(frame = frame, title = "Access for " + user.username(), content = @`
  @template.part.heading("Role and invitation", user.username(), "/users/" + user.userId())
  <section>
    <h2>Role</h2>
    <form method="post" action="/users/${user.userId()}/access/role" class="fields narrow">
      @template.part.csrf(frame)
      <label>
        <span>Editors change the catalogue; admins may do anything.</span>
        <select name="role">
          @for(Role role : Role.values())
            <option selected="${role == user.role()}">${role.name()}</option>
          @endfor
        </select>
      </label>
      <div class="actions"><button>Save</button></div>
    </form>
  </section>
  <section>
    <h2>Invitation</h2>
    <p class="muted">Whoever has the link can set this user’s password, once, within ${days} days.</p>
    @if(link != null)
      <div class="notice" role="status"><code id="secret">${link}</code></div>
    @endif
    <form method="post" action="/users/${user.userId()}/access/invitation">
      @template.part.csrf(frame)
      <button>Make a link</button>
    </form>
  </section>
`)
