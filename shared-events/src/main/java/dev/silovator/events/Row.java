package dev.silovator.events;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One changed row. Column names are in lower case. A column that is absent from an image did not
 * travel, so its value is unknown; one that maps to null was SQL NULL. Text and bytes that are no
 * primary or foreign key arrive as digests, which begin with {@code #}.
 *
 * @param key the primary key, after the change unless it is a delete; empty if the table has none
 * @param changed for an update, every column whose value changed
 * @param before the indexed columns before an update or delete
 * @param after the indexed columns after a create or update
 */
public record Row(
    Map<String, String> key,
    List<String> changed,
    Map<String, @Nullable String> before,
    Map<String, @Nullable String> after) {}
