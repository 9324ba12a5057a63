@import dev.silovator.music.site.Directory
@import java.util.List
@param String kind
@param List<Directory.Entry> entries
<ul class="entries">
  @for(var entry : entries)
    <li><a href="/${kind}/${entry.id()}">${entry.name()}</a> <span>${entry.detail()}</span></li>
  @endfor
</ul>
