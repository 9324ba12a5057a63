@import dev.silovator.app.web.Words
@import dev.silovator.music.listing.Page
@param Page page
@param String path
@if(page.last() > 1)
  <nav class="pager" aria-label="Pages">
    @if(page.number() > 1)
      <a class="button quiet" rel="prev" href="${path}?page=${page.number() - 1}">Previous</a>
    @endif
    <span>Page ${Words.number(page.number())} of ${Words.number(page.last())}</span>
    @if(page.number() < page.last())
      <a class="button quiet" rel="next" href="${path}?page=${page.number() + 1}">Next</a>
    @endif
  </nav>
@endif
