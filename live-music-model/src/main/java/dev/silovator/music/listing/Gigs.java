package dev.silovator.music.listing;

import java.util.List;

/** A page of concerts. */
public record Gigs(List<Gig> items, Page page) {}
