package dev.silovator.autoconfigure;

import dev.silovator.SiloTenants;
import dev.silovator.read.Callers;
import dev.silovator.settings.SiloProperties;
import dev.silovator.web.OpenResponseFilter;
import dev.silovator.web.PositionFilter;
import dev.silovator.web.ResponseFilter;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.PriorityOrdered;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The servlet filters. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty(name = "silo.enabled", matchIfMissing = true)
class WebConfiguration {
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBooleanProperty(name = "silo.enabled", matchIfMissing = true)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  static class Web {

    @Bean
    PositionFilter siloPositionFilter(Callers callers, SiloProperties settings) {
      return new PositionFilter(callers, settings);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBooleanProperty(name = "silo.enabled", matchIfMissing = true)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  @ConditionalOnClass(WebMvcConfigurer.class)
  static class Mvc {
    @Bean
    ResponseFilter siloResponseFilter(
        Callers callers, SiloProperties settings, ObjectProvider<SiloTenants> tenants) {
      return new ResponseFilter(callers, settings, tenants.getIfAvailable());
    }

    @Bean
    FilterRegistrationBean<OpenResponseFilter> siloOpenResponseFilter(
        Callers callers, ResponseFilter responseFilter) {
      return new OutermostRegistration(new OpenResponseFilter(callers, responseFilter));
    }

    @Bean
    WebMvcConfigurer siloResponses(ObjectProvider<ResponseFilter> responses) {
      return new WebMvcConfigurer() {
        @Override
        public void addInterceptors(InterceptorRegistry registry) {
          registry.addInterceptor(responses.getObject()).order(Ordered.LOWEST_PRECEDENCE);
        }
      };
    }
  }

  /** Sorts ahead even of filters with the highest precedence, whose reads must be recorded too. */
  private static final class OutermostRegistration
      extends FilterRegistrationBean<OpenResponseFilter> implements PriorityOrdered {
    OutermostRegistration(OpenResponseFilter filter) {
      super(filter);
      setOrder(HIGHEST_PRECEDENCE);
    }
  }
}
