package dev.silovator.servers;

import java.util.List;

/** A standalone MongoDB server, with authentication and with fail points enabled. */
public final class TestMongoDb extends TestServer {
  /** The value of that variable with which MongoDB 8 runs on Linux 6.19 and later. */
  public static final String GLIBC_TUNABLES = "glibc.pthread.rseq=1";

  TestMongoDb(Engine engine, List<String> flags) {
    super(engine, Product.MONGODB, flags);
  }

  /** The result has a query string already, so add settings with {@code &}. */
  public String uri(String database) {
    return "mongodb://" + authority() + "/" + database + "?authSource=admin";
  }
}
