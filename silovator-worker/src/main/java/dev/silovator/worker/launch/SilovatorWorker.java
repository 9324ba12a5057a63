package dev.silovator.worker.launch;

import dev.silovator.worker.cli.Cli;
import java.util.stream.Stream;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Import;

/** Runs a worker for the presenters that auto-configuration brings onto the class path. */
@SpringBootConfiguration
@EnableAutoConfiguration
@Import(FrontDoor.class)
public class SilovatorWorker {

  /** Starts the worker, or runs a command unless every argument is a {@code --setting=value}. */
  public static void main(String[] arguments) {
    if (Stream.of(arguments).allMatch(argument -> argument.matches("(?s)--[\\w-]+\\.[^=]+=.*"))) {
      new SpringApplicationBuilder(SilovatorWorker.class)
          .properties("spring.config.name=silovator-worker")
          .run(arguments);
    } else {
      Cli.main(arguments);
    }
  }
}
