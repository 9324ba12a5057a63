package dev.silovator.music.concert;

/** Any page of a concert's attendees. */
public interface AttendeesPage {
  Attendees attendees();
}
