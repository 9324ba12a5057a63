package dev.silovator.music.listing;

/** An artist with the count that a chart ranks it by. */
public record Ranked(long id, String name, long count) {}
