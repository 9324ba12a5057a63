package dev.silovator.schema;

import java.util.List;

/**
 * A foreign key, held by its child table.
 *
 * @param columns the child's columns
 * @param parent the table referred to
 * @param parentColumns its columns, in the same order
 * @param onDelete the catalogue's rule, such as {@code CASCADE} or {@code SET NULL}
 * @param onUpdate likewise
 */
public record ForeignKey(
    List<String> columns,
    String parent,
    List<String> parentColumns,
    String onDelete,
    String onUpdate) {}
