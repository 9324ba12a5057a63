package dev.silovator.app;

import dev.silovator.app.cli.Cli;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Runs the site, or a command if the first argument names one. */
@SpringBootApplication(proxyBeanMethods = false)
public class AppService {
  public static void main(String[] args) {
    if (Cli.handles(args)) {
      System.exit(Cli.execute(args));
    }
    SpringApplication.run(AppService.class, args);
  }
}
