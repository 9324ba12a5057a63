package dev.silovator.worker.autoconfigure;

import dev.silovator.worker.console.Access;
import dev.silovator.worker.console.Api;
import dev.silovator.worker.console.ConsoleFilter;
import dev.silovator.worker.console.EventStream;
import dev.silovator.worker.status.History;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;

/** The HTTP API and the console, in a servlet application. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@Import({Access.class, Api.class, EventStream.class, History.class})
class ConsoleConfiguration {
  /**
   * After forwarded headers are applied, and before Spring Security and the read path's filters.
   */
  private static final int ORDER = Ordered.HIGHEST_PRECEDENCE + 20;

  @Bean
  FilterRegistrationBean<ConsoleFilter> siloConsole(Access access, Api api, EventStream events) {
    FilterRegistrationBean<ConsoleFilter> registration =
        new FilterRegistrationBean<>(new ConsoleFilter(access, api, events));
    registration.addUrlPatterns(ConsoleFilter.PATH + "/*");
    registration.setOrder(ORDER);
    return registration;
  }
}
