@import dev.silovator.music.concert.Attendees
@param long id
@param Attendees attendees
<ul class="chips">
  @for(var user : attendees.items())
    <li><a href="/users/${user.id()}">${user.name()}</a></li>
  @endfor
</ul>
@template.part.pager(attendees.page(), "/concerts/" + id + "/attendees")
