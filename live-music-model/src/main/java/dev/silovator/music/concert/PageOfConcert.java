package dev.silovator.music.concert;

/** The key of a page of a concert's attendees or reviews. */
public record PageOfConcert(long concertId, int page) {}
