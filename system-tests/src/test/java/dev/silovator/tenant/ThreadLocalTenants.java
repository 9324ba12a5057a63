package dev.silovator.tenant;

import dev.silovator.SiloTenants;
import java.util.function.Supplier;

/** The tenant as applications usually hold it. */
public final class ThreadLocalTenants implements SiloTenants {
  private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

  public static String getTenantOrDefault() {
    String tenant = CURRENT.get();
    return tenant == null ? "first" : tenant;
  }

  @Override
  public String getCurrentTenant() {
    return CURRENT.get();
  }

  @Override
  public <T> T callAsTenant(String tenant, Supplier<T> task) {
    String previous = CURRENT.get();
    CURRENT.set(tenant);
    try {
      return task.get();
    } finally {
      CURRENT.set(previous);
    }
  }
}
