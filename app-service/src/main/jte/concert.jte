@import dev.silovator.app.web.Frame
@import dev.silovator.app.web.Role
@import dev.silovator.app.web.Words
@import dev.silovator.music.concert.ConcertPage
@import dev.silovator.music.concert.Visit
@param Frame frame
@param long id
@param ConcertPage concert
@param Visit visit = null
!{var details = concert.details();}
!{String claim = details.past() ? "I was there" : "I’m going";}
@template.part.layout(frame = frame, title = concert.heading() + ", " + Words.date(details.date()), content = @`
  <header class="hero">
    <p class="kicker"><time datetime="${details.date().toString()}">${Words.date(details.date())}</time></p>
    <h1>${concert.heading()}</h1>
    <p>
      <a href="/venues/${details.venue().id()}">${details.venue().name()}</a>${details.city().isEmpty() ? "" : ", " + details.city()}
      @if(details.cancelled())
        <span class="badge">Cancelled</span>
      @endif
    </p>
    <div class="actions">
      @if(visit == null)
        <a class="button" href="/sign-in?next=/concerts/${id}">${claim}</a>
      @else
        <form method="post" action="/concerts/${id}/attendance">
          @template.part.csrf(frame)
          @if(visit.attended())
            <button id="attend" class="quiet" name="attended" value="false">✓ ${details.past() ? "You were there" : "You’re going"} · Undo</button>
          @else
            <button id="attend" name="attended" value="true">${claim}</button>
          @endif
        </form>
        <a class="button quiet" href="/concerts/${id}/review">${visit.reviewed() ? "Edit your review" : "Write a review"}</a>
      @endif
      @if(frame.is(Role.EDITOR))
        @template.part.editing("/concerts/" + id)
        <form method="post" action="/concerts/${id}/cancel">
          @template.part.csrf(frame)
          <button class="quiet" name="cancelled" value="${String.valueOf(!details.cancelled())}">${details.cancelled() ? "Reinstate" : "Mark as cancelled"}</button>
        </form>
      @endif
    </div>
  </header>
  <div class="columns">
    <div>
      <section>
        <h2>Line-up <small>${Words.number(concert.lineUp().size())}</small></h2>
        @if(concert.lineUp().isEmpty())
          <p class="muted">Not known.</p>
        @endif
        <ol class="chips bill">
          @for(var artist : concert.lineUp())
            <li><a href="/artists/${artist.id()}">${artist.name()}</a></li>
          @endfor
        </ol>
      </section>
      <section>
        <h2>Reviews <small>${Words.number(concert.reviews().page().total())}</small></h2>
        @template.part.reviews(id, concert.reviews())
      </section>
    </div>
    <aside>
      <section>
        <h2>${details.past() ? "Who went" : "Who’s going"} <small id="attendees">${Words.number(concert.attendees().page().total())}</small></h2>
        @template.part.attendees(id, concert.attendees())
      </section>
    </aside>
  </div>
`)
