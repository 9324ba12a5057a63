package dev.silovator.app.web;

/** The addresses that programs call. They answer with problems, never a page or a redirect. */
public final class ApiPaths {
  private ApiPaths() {}

  public static boolean includes(String path) {
    return path.startsWith("/api/") || path.startsWith("/actuator");
  }
}
