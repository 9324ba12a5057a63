package dev.silovator.codec;

import org.jspecify.annotations.Nullable;

/**
 * The key of a document in a multi-tenant application.
 *
 * @param tenant null for a caller that has none
 * @param key the key that the application passed to its silo
 */
public record TenantKey(@Nullable String tenant, Object key) {
  /** Returns the tenant of a document's key, or null. */
  public static @Nullable String getTenant(Object documentKey) {
    return documentKey instanceof TenantKey scoped ? scoped.tenant : null;
  }

  /** Returns a document's key as its presenter sees it. */
  public static Object getPresenterKey(Object documentKey) {
    return documentKey instanceof TenantKey scoped ? scoped.key : documentKey;
  }
}
