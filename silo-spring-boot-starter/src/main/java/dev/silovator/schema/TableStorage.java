package dev.silovator.schema;

/**
 * How a table is stored. It is separate from {@link Table}, whose components are hashed into shape
 * ids.
 *
 * @param engine in upper case, such as {@code INNODB}
 */
public record TableStorage(String engine, boolean partitioned) {

  /** Returns whether the rows are on another server, whose writes this one does not log. */
  public boolean isFederated() {
    return engine.equals("FEDERATED");
  }

  /** Returns whether the rows are those of other tables, its members. */
  public boolean isMerge() {
    return engine.equals("MRG_MYISAM");
  }

  /** Returns whether it is a MERGE table or can be a member of one. */
  public boolean isMergeOrMyIsam() {
    return isMerge() || engine.equals("MYISAM");
  }

  /** Returns whether a restart of the server deletes the rows. */
  public boolean isMemory() {
    return engine.equals("MEMORY");
  }
}
