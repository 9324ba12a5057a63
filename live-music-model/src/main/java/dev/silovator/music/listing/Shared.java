package dev.silovator.music.listing;

import dev.silovator.SiloBatch;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Runs a query once for all the documents that are built together. */
public record Shared(JdbcClient jdbc, SiloBatch<Long> batch) {

  /**
   * Returns this document's rows, in order. The query takes the keys as {@code in (:ids)}, and
   * gives each row's key as the column {@code owner}.
   */
  public <T> List<T> rows(String sql, Map<String, ?> values, RowMapper<T> mapper) {
    return batch
        .load(List.of(sql, values), ids -> byOwner(sql, values, ids, mapper))
        .orElse(List.of());
  }

  private <T> Map<Long, List<T>> byOwner(
      String sql, Map<String, ?> values, List<Long> ids, RowMapper<T> mapper) {
    return jdbc
        .sql(sql)
        .params(values)
        .param("ids", ids)
        .query((row, n) -> Map.entry(row.getLong("owner"), mapper.mapRow(row, n)))
        .list()
        .stream()
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
  }
}
