package dev.silovator.scan;

import java.util.List;
import java.util.Set;

/**
 * What the scanned methods can reach, apart from logging and metrics.
 *
 * @param findings the inputs other than SQL
 * @param libraryCalls the calls that leave the application's code
 */
public record ScanResult(List<Finding> findings, Set<LibraryCall> libraryCalls) {

  /**
   * A call of a JDK or library method.
   *
   * @param owner the binary name of the class that the call names
   * @param name the method's name
   */
  public record LibraryCall(String owner, String name) {}
}
