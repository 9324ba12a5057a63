package dev.silovator.read;

import dev.silovator.broker.Announcer;
import dev.silovator.build.Model;
import dev.silovator.build.Snapshots;
import dev.silovator.store.Store;
import java.time.Clock;

/** What the silos of one application share. */
record Tiers(
    MemoryTier memory,
    Store store,
    StoreReader storeReader,
    Fallback fallback,
    Model model,
    Snapshots snapshots,
    Freshness freshness,
    Callers callers,
    Announcer announcer) {

  Clock clock() {
    return model.clock();
  }
}
