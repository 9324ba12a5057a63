@import dev.silovator.music.site.MostSeen
@param MostSeen mostSeen
<div id="most-seen">
  @template.part.ranking(mostSeen.artists(), "attendance")
</div>
