@import dev.silovator.app.web.Words
@import dev.silovator.music.artist.ArtistPage
@import java.util.List
@param List<ArtistPage.YearTotal> years
!{int last = years.get(years.size() - 1).year();}
!{int first = Math.max(years.get(0).year(), last - 59);}
!{long most = years.stream().mapToLong(year -> year.attendances()).max().orElse(1);}
!{int span = last - first + 1;}
!{int step = Math.min(60, 300 / span);}
!{int left = (320 - step * span) / 2;}
!{int every = (span + 6) / 7;}
<svg class="chart" viewBox="0 0 320 150" role="list" aria-label="Attendances by year">
  @for(var year : years)
    @if(year.year() >= first)
      !{long height = Math.max(2, 110 * year.attendances() / most);}
      !{int x = left + (year.year() - first) * step;}
      <rect role="listitem" x="${x + 1}" y="${130 - height}" width="${step - 2}" height="${height}" rx="2"><title>${year.year()}: ${Words.count(year.attendances(), "attendance")}</title></rect>
      @if(step >= 24 || year.attendances() == most)
        <text aria-hidden="true" x="${x + step / 2}" y="${125 - height}">${Words.number(year.attendances())}</text>
      @endif
    @endif
  @endfor
  @for(int year = last; year >= first; year -= every)
    <text aria-hidden="true" x="${left + (year - first) * step + step / 2}" y="145">${year}</text>
  @endfor
</svg>
