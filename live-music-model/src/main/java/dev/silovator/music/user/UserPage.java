package dev.silovator.music.user;

import dev.silovator.music.listing.Diarist;
import dev.silovator.music.listing.Ranked;
import java.util.List;

/** A user's gigography. */
public interface UserPage extends Diarist {
  String username();

  long artistsSeen();

  /** Returns at most ten artists, each with the times that this user has seen it live. */
  List<Ranked> mostSeen();
}
