package dev.silovator.app.history;

/** How to read a date such as 03/04/2019, in a file where no other date shows it. */
public enum DateOrder {
  /** Day first: 3 April. */
  DMY,
  /** Month first: 4 March. */
  MDY
}
