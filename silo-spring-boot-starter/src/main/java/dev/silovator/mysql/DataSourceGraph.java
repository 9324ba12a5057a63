package dev.silovator.mysql;

import com.zaxxer.hikari.HikariConfigMXBean;
import com.zaxxer.hikari.HikariDataSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.boot.jdbc.DataSourceUnwrapper;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** The application's data source, with those that it delegates or routes to. */
public final class DataSourceGraph {
  private final DataSource root;
  private final List<DataSource> nodes = new ArrayList<>();

  public DataSourceGraph(DataSource root) {
    this.root = root;
    addNode(root);
  }

  public DataSource getRoot() {
    return root;
  }

  /** Returns each data source without its proxies, the outermost first. */
  public List<DataSource> getNodes() {
    return List.copyOf(nodes);
  }

  /** Returns the targets of all routing data sources. */
  public List<DataSource> getRoutingTargets() {
    return nodes.stream()
        .filter(AbstractRoutingDataSource.class::isInstance)
        .flatMap(
            node -> ((AbstractRoutingDataSource) node).getResolvedDataSources().values().stream())
        .distinct()
        .toList();
  }

  /** Returns whether anything but Hikari's settings can take part in setting up a session. */
  public boolean isCustomized() {
    return nodes.stream()
        .anyMatch(node ->
            node.getClass() != HikariDataSource.class
                && !(node instanceof DelegatingDataSource
                    && node.getClass()
                        .getPackage()
                        .equals(DelegatingDataSource.class.getPackage())));
  }

  /** Returns the Hikari pool that serves a caller without a tenant, or else the first, or null. */
  @Nullable HikariDataSource findHikariPool() {
    return nodes.stream()
        .map(node ->
            DataSourceUnwrapper.unwrap(node, HikariConfigMXBean.class, HikariDataSource.class))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Returns the first data source that delegates to no other. */
  DataSource getFirstLeaf() {
    return nodes.stream()
        .filter(node ->
            !(node instanceof DelegatingDataSource || node instanceof AbstractRoutingDataSource))
        .findFirst()
        .orElse(root);
  }

  private void addNode(@Nullable DataSource node) {
    if (node == null) {
      return;
    }
    if (AopProxyUtils.getSingletonTarget(node) instanceof DataSource target) {
      addNode(target);
      return;
    }
    nodes.add(node);
    if (node instanceof DelegatingDataSource delegating) {
      addNode(delegating.getTargetDataSource());
    } else if (node instanceof AbstractRoutingDataSource routing) {
      addNode(routing.getResolvedDefaultDataSource());
      routing.getResolvedDataSources().values().forEach(this::addNode);
    }
  }
}
