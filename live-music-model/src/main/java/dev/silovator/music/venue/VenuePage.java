package dev.silovator.music.venue;

import dev.silovator.music.listing.Diarist;

/** A venue's page. It counts no attendances, so marking one does not rebuild it. */
public interface VenuePage extends Diarist {

  String city();
}
