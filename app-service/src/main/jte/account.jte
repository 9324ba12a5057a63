@import dev.silovator.app.security.IssuedToken
@import dev.silovator.app.web.Frame
@import dev.silovator.app.web.Viewer
@import dev.silovator.app.web.Words
@import java.util.List
@param Frame frame
@param Viewer viewer
@param List<IssuedToken> tokens
@param String newToken = null
@template.part.layout(frame = frame, title = "Your account", content = @`
  <header class="hero">
    <p class="kicker">Your account · ${viewer.role().name()}</p>
    <h1>${viewer.username()}</h1>
    <div class="actions">
      <a class="button quiet" href="/account/name">Change name</a>
      <a class="button quiet" href="/account/password">Change password</a>
      <a class="button quiet" href="/account/concerts.csv">Export as CSV</a>
      <form method="post" action="/sign-out">
        @template.part.csrf(frame)
        <button>Sign out</button>
      </form>
    </div>
  </header>
  <section>
    <h2>API tokens</h2>
    <p class="muted">A token may do whatever you may. Send it as <code>Authorization: Bearer TOKEN</code>.</p>
    @if(newToken != null)
      <div class="notice" role="status"><p>Copy this now; it will not be shown again.</p><code id="secret">${newToken}</code></div>
    @endif
    <ul class="rows">
      @for(var token : tokens)
        <li>
          <span>${token.label()} <small>${Words.date(token.created())}</small></span>
          <form method="post" action="/account/tokens/${token.id()}/revoke">
            @template.part.csrf(frame)
            <button class="quiet">Revoke</button>
          </form>
        </li>
      @endfor
    </ul>
    <form method="post" action="/account/tokens" class="fields narrow">
      @template.part.csrf(frame)
      <label><span>What is the token for?</span><input name="label" maxlength="80" required></label>
      <div class="actions"><button>Make a token</button></div>
    </form>
  </section>
`)
