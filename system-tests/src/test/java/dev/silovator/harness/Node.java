package dev.silovator.harness;

import dev.silovator.Silo;
import dev.silovator.read.Counts;
import dev.silovator.test.SiloTester;
import java.net.URI;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.ResolvableType;

/** One running instance. */
public final class Node implements AutoCloseable {
  private final ConfigurableApplicationContext context;

  Node(ConfigurableApplicationContext context) {
    this.context = context;
  }

  public <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  public <T> T bean(String name, Class<T> type) {
    return context.getBean(name, type);
  }

  /** Returns the silo as it would be injected. */
  public <K, P> Silo<K, P> silo(Class<K> key, Class<P> api) {
    return context
        .<Silo<K, P>>getBeanProvider(ResolvableType.forClassWithGenerics(Silo.class, key, api))
        .getObject();
  }

  /** Returns the test kit; only a node with a worker has one. */
  public SiloTester tester() {
    return bean(SiloTester.class);
  }

  /**
   * Returns how often this node has counted something: a source of reads, "builds" or "failures".
   */
  public long count(String silo, String what) {
    return bean(Counts.class).totals().get(silo + "/" + what);
  }

  /**
   * Returns the address of a node started with {@code spring.main.web-application-type=servlet}.
   */
  public URI url(String path) {
    return URI.create(
        "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path);
  }

  @Override
  public void close() {
    context.close();
  }
}
