package dev.silovator.gigs;

import com.sun.security.auth.UserPrincipal;
import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.SiloUnavailableException;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.SocketException;
import java.security.Principal;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.filter.OncePerRequestFilter;

/** Routes for the nodes that run a web server. */
@RestController
@Import(InputPages.class)
public class Pages {
  private final Silo<Long, ArtistCard> cards;
  private final JdbcClient jdbc;
  private final AtomicInteger renders = new AtomicInteger();

  Pages(Silo<Long, ArtistCard> cards, JdbcClient jdbc) {
    this.cards = cards;
    this.jdbc = jdbc;
  }

  @SiloResponse
  @GetMapping("/artists/{id}")
  ArtistCard artist(@PathVariable long id) {
    renders.incrementAndGet();
    return cards.get(id);
  }

  @SiloResponse(open = true)
  @GetMapping("/open/{id}")
  ArtistCard open(@PathVariable long id) {
    return artist(id);
  }

  @GetMapping("/later/{id}")
  Callable<ArtistCard> later(@PathVariable long id) {
    return () -> cards.get(id);
  }

  @Transactional
  @PostMapping("/artists/{id}")
  public void renameAndRedirect(
      @PathVariable long id, @RequestBody String name, HttpServletResponse response)
      throws IOException {
    rename(id, name);
    response.sendRedirect("/artists/" + id);
  }

  @GetMapping("/unavailable")
  ArtistCard unavailable() {
    throw new SiloUnavailableException(
        "MySQL did not answer", new SocketException("Connection reset"));
  }

  @GetMapping("/renders")
  int renders() {
    return renders.get();
  }

  @PutMapping("/artists/{id}")
  void rename(@PathVariable long id, @RequestBody String name) {
    jdbc.sql("update artist set name = ? where id = ?").params(name, id).update();
  }

  /** Takes the header User for a sign-in, as a security filter would; "admin" has every role. */
  @Bean
  SignIn signIn() {
    return new SignIn();
  }

  public static final class SignIn extends OncePerRequestFilter implements Ordered {
    public final AtomicInteger requestCount = new AtomicInteger();

    @Override
    public int getOrder() {
      return -100;
    }

    @Override
    protected void doFilterInternal(
        HttpServletRequest request, HttpServletResponse response, FilterChain chain)
        throws ServletException, IOException {
      String user = request.getHeader("User");
      requestCount.incrementAndGet();
      response.setHeader("Filtered", "yes");
      chain.doFilter(
          user == null
              ? request
              : new HttpServletRequestWrapper(request) {
                @Override
                public Principal getUserPrincipal() {
                  return new UserPrincipal(user);
                }

                @Override
                public boolean isUserInRole(String role) {
                  return user.equals("admin");
                }
              },
          response);
    }
  }
}
