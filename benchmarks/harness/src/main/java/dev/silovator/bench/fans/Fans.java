package dev.silovator.bench.fans;

/** An artist's name, and how many users have been to any of its concerts. */
public interface Fans {
  String name();

  long fans();
}
