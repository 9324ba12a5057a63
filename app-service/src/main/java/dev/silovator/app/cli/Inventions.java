package dev.silovator.app.cli;

import java.util.List;

/** Made-up names, each a function of a number. */
final class Inventions {
  private static final List<String> ADJECTIVES =
      words(
          "Amber Brittle Copper Distant Electric Feral Gilded Hollow Idle Jade Kindred Lunar Marble"
              + " Northern Opal Paper Quiet Rusty Saffron Tidal Umber Velvet Winter Young Zinc Borrowed Crooked Drowsy Faded");
  private static final List<String> NOUNS =
      words(
          "Anchors Badgers Comets Dials Engines Ferries Gardens Herons Islands Jackdaws Kites Lanterns Magpies"
              + " Needles Orchards Pylons Quarries Radios Signals Thistles Umbrellas Vespers Wires Yachts Zephyrs Atlases Bridges Chimneys Dunes Echoes Fables");
  private static final List<String> GIVEN =
      words(
          "Ada Bram Cleo Dev Edie Femi Greta Hugo Imani Jonas Kira Luca Mina Noor Otis Priya Quinn Rosa Sami Tove Uma Vik Wren");
  private static final List<String> FAMILY =
      words(
          "Abara Brook Castell Dunmore Eskola Farrow Galvez Hale Ishida Joyner Kovac Lindqvist Moreau Nwosu Okafor Pell Rahimi Sorrel Tanaka");
  private static final List<String> ROOMS =
      words("Hall Ballroom Cellar Rooms Theatre Tavern Works");
  private static final List<String> CITIES =
      words(
          "Leeds Glasgow Bristol Lisbon Utrecht Leipzig Montréal Chicago Osaka Melbourne Bergen Kraków Nairobi");

  private Inventions() {}

  static String artist(long n) {
    return numbered(
        pick(ADJECTIVES, n) + " " + pick(NOUNS, n), n, ADJECTIVES.size() * NOUNS.size());
  }

  static String venue(long n) {
    return numbered(
        "The " + pick(ADJECTIVES, n) + " " + pick(ROOMS, n), n, ADJECTIVES.size() * ROOMS.size());
  }

  static String city(long n) {
    return pick(CITIES, n);
  }

  static String person(long n) {
    return pick(GIVEN, n) + " " + pick(FAMILY, n);
  }

  /** The lists' lengths share no factor, so a pair repeats only after every pair has been used. */
  private static String numbered(String name, long n, int pairs) {
    return n < pairs ? name : name + " " + (n / pairs + 1);
  }

  private static String pick(List<String> words, long n) {
    return words.get((int) (n % words.size()));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
