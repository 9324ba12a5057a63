package dev.silovator.session;

import dev.silovator.SiloTenants;
import dev.silovator.mysql.DataSourceGraph;
import dev.silovator.scan.CodeScanner;
import dev.silovator.scan.Finding;
import dev.silovator.scan.ScanResult;
import dev.silovator.settings.Misconfigured;
import jakarta.persistence.EntityManagerFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.hibernate.engine.spi.FilterDefinition;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.util.ClassUtils;

/** Finds where Hibernate or the data source gives each caller other rows for the same query. */
public final class TenancyDetector {
  private static final Set<String> CONNECTION_METHODS =
      Set.of("getConnection", "getTargetDataSource", "determineTargetDataSource");
  private static final Set<String> DATABASE_SWITCHES = Set.of("setCatalog", "setSchema");
  private static final Pattern USER_VARIABLE_ASSIGNMENT = Pattern.compile("(?is)\\s*set\\s+@[^@]");
  private static final Pattern OTHER_SESSION_STATEMENT =
      Pattern.compile("(?is)\\s*(?:use|call|set(?!\\s+@[^@]))\\s");

  private final CodeScanner scanner;
  private final DataSourceGraph dataSources;
  private final @Nullable SiloTenants tenants;

  public TenancyDetector(
      CodeScanner scanner, DataSourceGraph dataSources, @Nullable SiloTenants tenants) {
    this.scanner = scanner;
    this.dataSources = dataSources;
    this.tenants = tenants;
  }

  /**
   * Throws {@link Misconfigured} if Hibernate's sessions depend on something that a build lacks.
   *
   * @param initializers what the application runs on each new {@code EntityManager}
   */
  public void validateHibernate(EntityManagerFactory factory, List<?> initializers) {
    SessionFactoryImplementor hibernate = factory.unwrap(SessionFactoryImplementor.class);
    Object resolver = hibernate.getCurrentTenantIdentifierResolver();
    if (tenants == null && resolver != null) {
      throw createRefusal("Hibernate has the tenant resolver " + resolver.getClass().getName());
    }
    if (tenants == null && hibernate.getSessionFactoryOptions().isMultiTenancyEnabled()) {
      throw createRefusal("Hibernate has a multi-tenant connection provider");
    }
    initializers.forEach(
        each -> validateFilterHook("An EntityManager initializer", each, "accept"));
    requireNoCallerContext(
        "The StatementInspector",
        hibernate.getSessionFactoryOptions().getStatementInspector(),
        "inspect");
    for (FilterDefinition filter : hibernate.getAutoEnabledFilters()) {
      for (String parameter : filter.getParameterNames()) {
        validateFilterHook(
            "The filter " + filter.getFilterName(), filter.getParameterResolver(parameter), "get");
      }
    }
  }

  /**
   * Returns how the data source reads the caller's context while it opens a connection. Without
   * tenants, it may use that only to set user variables, as one does for audit triggers.
   */
  Optional<String> findConnectionContextRead() {
    Optional<String> firstRead = Optional.empty();
    for (DataSource dataSource : dataSources.getNodes()) {
      ScanResult result = scanner.scan(dataSource, method -> opensConnection(dataSource, method));
      Optional<String> read =
          selectContextReads(result).stream().findFirst().map(Finding::describe);
      if (read.isPresent() && tenants == null && !setsOnlyUserVariables(dataSource, result)) {
        throw createRefusal(
            "The data source sets up each connection for its caller: " + read.get());
      }
      firstRead = firstRead.or(() -> read);
    }
    return firstRead;
  }

  /** Returns whether a routing data source picks its target by the caller's context. */
  boolean routesByCaller() {
    return dataSources.getNodes().stream()
        .filter(AbstractRoutingDataSource.class::isInstance)
        .anyMatch(router ->
            !selectContextReads(scanner.scan(router, hasName("determineCurrentLookupKey")))
                .isEmpty());
  }

  /** A router with declared targets is judged by those targets, whatever its lookup key reads. */
  private static boolean opensConnection(DataSource dataSource, Method method) {
    return CONNECTION_METHODS.contains(method.getName())
        && !(dataSource instanceof AbstractRoutingDataSource
            && method.getDeclaringClass() == AbstractRoutingDataSource.class);
  }

  /** A filter's parameter is computed before any presenter runs, so no document would expire. */
  private void validateFilterHook(String subject, @Nullable Object hook, String methodName) {
    if (hook == null) {
      return;
    }
    requireNoCallerContext(subject, hook, methodName);
    for (Finding finding : scanner.scan(hook, hasName(methodName)).findings()) {
      if (finding.kind() == Finding.Kind.SYSTEM_DATE
          || finding.kind() == Finding.Kind.SYSTEM_TIME) {
        throw new Misconfigured(
            "%s reads the clock, which builds cannot record there: %s. Use current_date or now() in the filter's SQL condition instead of a parameter."
                .formatted(subject, finding.describe()));
      }
    }
  }

  private void requireNoCallerContext(String subject, @Nullable Object hook, String methodName) {
    if (hook == null) {
      return;
    }
    Set<String> tenantSources =
        tenants == null
            ? Set.of()
            : selectContextReads(scanner.scan(tenants, hasName("getCurrentTenant"))).stream()
                .map(Finding::source)
                .collect(Collectors.toSet());
    for (Finding read : selectContextReads(scanner.scan(hook, hasName(methodName)))) {
      if (!tenantSources.contains(read.source())) {
        throw createRefusal(subject + " reads the caller's context: " + read.describe());
      }
    }
  }

  private static boolean setsOnlyUserVariables(DataSource dataSource, ScanResult result) {
    if (!(dataSource instanceof DelegatingDataSource)
        || result.libraryCalls().stream()
            .anyMatch(call -> DATABASE_SWITCHES.contains(call.name()))) {
      return false;
    }
    List<String> constants = readStringConstants(ClassUtils.getUserClass(dataSource));
    return constants.stream().anyMatch(text -> USER_VARIABLE_ASSIGNMENT.matcher(text).lookingAt())
        && constants.stream().noneMatch(text -> OTHER_SESSION_STATEMENT.matcher(text).lookingAt());
  }

  private static List<String> readStringConstants(Class<?> type) {
    List<String> constants = new ArrayList<>();
    try (InputStream bytes = type.getResourceAsStream(ClassUtils.getClassFileName(type))) {
      if (bytes != null) {
        for (PoolEntry entry : ClassFile.of().parse(bytes.readAllBytes()).constantPool()) {
          if (entry instanceof StringEntry text) {
            constants.add(text.stringValue());
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return constants;
  }

  private static List<Finding> selectContextReads(ScanResult result) {
    return result.findings().stream()
        .filter(finding -> finding.kind() == Finding.Kind.CALLER_CONTEXT)
        .toList();
  }

  private static Predicate<Method> hasName(String name) {
    return method -> method.getName().equals(name);
  }

  private static Misconfigured createRefusal(String cause) {
    return new Misconfigured(cause + ". " + ApplicationSessions.DECLARE_TENANTS);
  }
}
