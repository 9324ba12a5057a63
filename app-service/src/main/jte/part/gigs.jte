@import dev.silovator.app.web.Words
@import dev.silovator.music.listing.Gig
@import java.util.List
@param List<Gig> gigs
@param boolean withVenue = true
<ol class="gigs">
  @for(var gig : gigs)
    !{String bill = Words.bill(gig);}
    !{String heading = !gig.title().isEmpty() ? gig.title() : !bill.isEmpty() ? bill : gig.venue().name();}
    <li>
      <time datetime="${gig.date().toString()}"><b>${gig.date().getDayOfMonth()} ${Words.month(gig.date())}</b> ${gig.date().getYear()}</time>
      <div>
        <a href="/concerts/${gig.id()}">${heading}</a>
        @if(gig.cancelled())
          <span class="badge">Cancelled</span>
        @endif
        @if(!gig.title().isEmpty() && !bill.isEmpty())
          <p>${bill}</p>
        @endif
        @if(withVenue && heading.equals(gig.venue().name()))
          <p>${gig.city()}</p>
        @elseif(withVenue)
          <p><a href="/venues/${gig.venue().id()}">${gig.venue().name()}</a>${gig.city().isEmpty() ? "" : ", " + gig.city()}</p>
        @endif
      </div>
    </li>
  @endfor
</ol>
