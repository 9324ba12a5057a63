package dev.silovator.test;

import dev.silovator.worker.autoconfigure.WorkerAutoConfiguration;
import dev.silovator.worker.job.Drain;
import java.time.Clock;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;

/** Provides the {@link SiloTester}, and the clock that it moves. */
@AutoConfiguration(after = WorkerAutoConfiguration.class)
@ConditionalOnBean(Drain.class)
@Import(SiloTester.Parts.class)
public final class SiloTestAutoConfiguration {
  private final MovableClock clock = new MovableClock();

  @Bean
  @Primary
  Clock siloTestClock() {
    return clock;
  }

  @Bean
  SiloTester siloTester(SiloTester.Parts parts) {
    return new SiloTester(parts, clock);
  }
}
