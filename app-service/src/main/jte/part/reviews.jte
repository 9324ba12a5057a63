@import dev.silovator.music.concert.Reviews
@param long id
@param Reviews reviews
@if(reviews.items().isEmpty())
  <p class="muted">No reviews yet.</p>
@endif
@for(var review : reviews.items())
  <figure class="review">
    <blockquote>${review.body()}</blockquote>
    <figcaption><a href="/users/${review.author().id()}">${review.author().name()}</a></figcaption>
  </figure>
@endfor
@template.part.pager(reviews.page(), "/concerts/" + id + "/reviews")
