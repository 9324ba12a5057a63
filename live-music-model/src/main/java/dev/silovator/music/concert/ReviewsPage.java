package dev.silovator.music.concert;

/** Any page of a concert's reviews. */
public interface ReviewsPage {
  Reviews reviews();
}
