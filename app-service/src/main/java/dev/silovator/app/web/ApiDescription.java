package dev.silovator.app.web;

import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What the OpenAPI document cannot learn from the controllers. */
@Configuration(proxyBeanMethods = false)
class ApiDescription {
  @Bean
  OpenAPI openApi() {
    return new OpenAPI()
        .info(
            new Info()
                .title("Silovator live music")
                .version("1")
                .description(
                    "Send back the version that you read, and a PUT answers 409 if the record has changed since."))
        .components(
            new Components()
                .addSecuritySchemes(
                    "token", new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer")));
  }

  @Bean
  OpenApiCustomizer tokensAndProblems() {
    return api ->
        api.getPaths()
            .values()
            .forEach(path ->
                path.readOperationsMap()
                    .forEach((method, operation) -> {
                      operation
                          .getResponses()
                          .addApiResponse(
                              "default",
                              new ApiResponse()
                                  .description(
                                      "An RFC 9457 problem, whose detail names the cause"));
                      if (method != PathItem.HttpMethod.GET) {
                        operation.addSecurityItem(new SecurityRequirement().addList("token"));
                      }
                    }));
  }
}
