package dev.silovator.app.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silovator.app.web.ApiPaths;
import dev.silovator.app.web.Role;
import dev.silovator.app.web.Viewer;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** Who may do what. A write that no rule names is for admins. */
@Configuration(proxyBeanMethods = false)
class AccessRules {
  private static final String CONTENT_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

  private static final RequestMatcher WRITE = CsrfFilter.DEFAULT_CSRF_MATCHER;
  private static final RequestMatcher FOR_ANYONE =
      paths("/actuator/health/**", "/sign-in", "/sign-up", "/sign-out", "/invitations/*");
  private static final RequestMatcher FOR_ADMINS = paths("/actuator/**", "/users/*/access/**");
  private static final RequestMatcher FOR_EDITORS =
      paths("/{kind:artists|venues|concerts}/new", "/*/*/{action:edit|cancel|delete}");
  private static final RequestMatcher FOR_USERS =
      paths(
          "/account/**",
          "/import",
          "/api/imports/**",
          "/concerts/*/attendance",
          "/concerts/*/review/**");

  @Bean
  SecurityFilterChain security(HttpSecurity http, Tokens tokens, Accounts accounts) {
    RequestMatcher privileged =
        new OrRequestMatcher(
            WRITE,
            FOR_ADMINS,
            FOR_EDITORS,
            FOR_USERS,
            request -> request.getParameter("skip_cache") != null);
    return http.addFilterBefore(new IdentityFilter(tokens, accounts, privileged), CsrfFilter.class)
        .authorizeHttpRequests(rules ->
            rules
                .dispatcherTypeMatchers(DispatcherType.ERROR)
                .permitAll()
                .requestMatchers(FOR_ANYONE)
                .permitAll()
                .requestMatchers(FOR_ADMINS)
                .hasRole(Role.ADMIN.name())
                .requestMatchers(FOR_EDITORS)
                .hasRole(Role.EDITOR.name())
                .requestMatchers(FOR_USERS)
                .authenticated()
                .requestMatchers(request -> !WRITE.matches(request))
                .permitAll()
                .requestMatchers(
                    "/api/concerts/*/{part:attendances|reviews}/{userId}", "/api/users/{userId}")
                .access(thatUserOrAnAdmin())
                .requestMatchers("/api/{kind:artists|venues|concerts}/**")
                .hasRole(Role.EDITOR.name())
                .anyRequest()
                .hasRole(Role.ADMIN.name()))
        // Only a cookie can be made to travel with a forged request. Without one, the API says 401.
        .csrf(csrf ->
            csrf.ignoringRequestMatchers(
                IdentityFilter::hasToken, request -> isApi(request) && Viewer.current() == null))
        .exceptionHandling(failures ->
            failures
                .authenticationEntryPoint(
                    (request, response, failure) -> askToSignIn(request, response))
                .accessDeniedHandler((request, response, denial) ->
                    response.sendError(HttpServletResponse.SC_FORBIDDEN, explain(denial))))
        .headers(headers ->
            headers
                .contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
        // Remembering the request would give every stranger who meets a closed door a session.
        .requestCache(AbstractHttpConfigurer::disable)
        .logout(logout -> logout.logoutUrl("/sign-out").logoutSuccessUrl("/"))
        .build();
  }

  private static AuthorizationManager<RequestAuthorizationContext> thatUserOrAnAdmin() {
    return (authentication, context) -> {
      Viewer viewer = Viewer.current();
      return new AuthorizationDecision(
          viewer != null
              && (viewer.role() == Role.ADMIN
                  || Long.toString(viewer.userId()).equals(context.getVariables().get("userId"))));
    };
  }

  private static void askToSignIn(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (isApi(request) || WRITE.matches(request)) {
      IdentityFilter.challenge(
          response, "Sign in, or send a token as Authorization: Bearer TOKEN.");
    } else {
      response.sendRedirect("/sign-in?next=" + URLEncoder.encode(request.getRequestURI(), UTF_8));
    }
  }

  private static String explain(AccessDeniedException denial) {
    return denial instanceof CsrfException
        ? "The form's CSRF token is missing or has expired. Load the page again and retry."
        : "Your role does not allow this. Users change their own records, editors the catalogue, and admins anything.";
  }

  private static boolean isApi(HttpServletRequest request) {
    return ApiPaths.includes(request.getRequestURI());
  }

  private static RequestMatcher paths(String... patterns) {
    return new OrRequestMatcher(
        Stream.of(patterns).<RequestMatcher>map(PathPatternRequestMatcher::pathPattern).toList());
  }
}
