package dev.silovator;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The bean of a multi-tenant application whose tenants share one database. With it, the tenant is
 * part of every key, ETag and cached response, and each document is built on demand as its tenant.
 */
public interface SiloTenants {
  /** Returns the calling thread's tenant, or null if it has none. Every read calls this. */
  @Nullable String getCurrentTenant();

  /**
   * Runs {@code task} on the calling thread as {@code tenant}, and then restores the thread's
   * previous tenant, also if the task throws.
   */
  <T> T callAsTenant(String tenant, Supplier<T> task);
}
