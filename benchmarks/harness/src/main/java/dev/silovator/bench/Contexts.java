package dev.silovator.bench;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts applications as Spring Boot would, without a web server. */
public final class Contexts {
  private Contexts() {}

  /** Starts one from a configuration class and {@code --setting=value} arguments. */
  public static ConfigurableApplicationContext start(Class<?> source, String... arguments) {
    return new SpringApplicationBuilder(source)
        .web(WebApplicationType.NONE)
        .properties(
            "spring.main.banner-mode=off",
            "logging.level.root=warn",
            "spring.data.mongodb.repositories.type=none",
            "spring.data.redis.repositories.enabled=false")
        .run(arguments);
  }
}
