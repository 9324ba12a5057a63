package dev.silovator.music.artist;

/** A user, and at how many concerts they have seen one artist. */
public record TopUser(long id, String name, long timesSeen) {}
