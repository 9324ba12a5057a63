package dev.silovator.worker.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.silovator.mysql.Pools;
import dev.silovator.worker.WorkerProperties;
import jakarta.servlet.http.HttpServletRequest;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.text.Collator;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Decides who is an admin. Signing in gives a signed pass, which the console sends as a bearer
 * token. There is no cookie, so another site cannot make a browser act for an admin. Any worker
 * accepts a pass until it expires, or the token, the password or the role changes.
 */
public final class Access {
  private static final String BEARER = "Bearer ";
  private static final Duration PASS_LIFE = Duration.ofHours(8);
  private static final Pattern PASS =
      Pattern.compile("(\\d{1,12})\\.((?:[0-9a-f]{2})*)\\.[0-9a-f]{64}");
  private static final int LONGEST_NAME = 255;

  private final String token;
  private final @Nullable String adminQuery;
  private final Pools pools;
  private final PasswordEncoder passwords =
      PasswordEncoderFactories.createDelegatingPasswordEncoder();
  private final Supplier<String> decoy =
      SingletonSupplier.of(() -> requireNonNull(passwords.encode("decoy")))::obtain;
  private final Throttle byAddress = new Throttle(10);
  private final Throttle byName = new Throttle(5);

  public Access(WorkerProperties settings, Pools pools) {
    this.token = requireNonNullElse(settings.token(), "").strip();
    this.adminQuery = StringUtils.hasText(settings.adminQuery()) ? settings.adminQuery() : null;
    this.pools = pools;
  }

  /** Returns whether the request carries the admin token itself. */
  public boolean hasToken(HttpServletRequest request) {
    return isToken(bearer(request));
  }

  boolean admits(HttpServletRequest request) {
    return hasToken(request) || isPass(bearer(request));
  }

  boolean takesPasswords() {
    return adminQuery != null;
  }

  /** Returns a pass for an admin's name and password, or for no name and the token. */
  String signIn(String name, String secret, String address) {
    if (token.isEmpty()) {
      throw new Refusal(401, "The console is closed until silo.worker.token is set.");
    }
    // As MySQL compares names, so that another case or accent buys no more guesses.
    Collator collator = Collator.getInstance(Locale.ROOT);
    collator.setStrength(Collator.PRIMARY);
    String who =
        name.isEmpty()
            ? "token " + address
            : HexFormat.of()
                .formatHex(
                    collator
                        .getCollationKey(StringUtils.truncate(name, LONGEST_NAME))
                        .toByteArray());
    byAddress.count(address);
    byName.count(who);
    String hash = hashOf(name);
    // An unknown name takes as long as a wrong password.
    boolean right =
        name.isEmpty()
            ? isToken(secret.strip())
            : matches(secret, hash == null ? decoy.get() : hash);
    if (!right || hash == null) {
      throw new Refusal(
          401,
          name.isEmpty() ? "That is not the admin token." : "No admin has that name and password.");
    }
    byAddress.refund(address);
    byName.refund(who);
    return pass(Instant.now().plus(PASS_LIFE).getEpochSecond(), name, hash);
  }

  private boolean matches(String password, String hash) {
    try {
      return passwords.matches(password, hash);
    } catch (IllegalArgumentException e) {
      // The password is longer than the algorithm takes, or the hash names no algorithm.
      return false;
    }
  }

  /** Returns empty text for the token's holder, and null for anybody who is no admin. */
  private @Nullable String hashOf(String name) {
    if (name.isEmpty()) {
      return "";
    }
    if (adminQuery == null || name.length() > LONGEST_NAME) {
      return null;
    }
    List<@Nullable String> found = pools.jdbc().queryForList(adminQuery, String.class, name);
    return found.size() == 1 ? found.get(0) : null;
  }

  private boolean isPass(String offered) {
    Matcher parts = PASS.matcher(offered);
    if (token.isEmpty()
        || !parts.matches()
        || Long.parseLong(parts.group(1)) < Instant.now().getEpochSecond()) {
      return false;
    }
    String name = new String(HexFormat.of().parseHex(parts.group(2)), UTF_8);
    String hash = hashOf(name);
    return hash != null && same(offered, pass(Long.parseLong(parts.group(1)), name, hash));
  }

  private String pass(long expiry, String name, String hash) {
    String claim = expiry + "." + HexFormat.of().formatHex(name.getBytes(UTF_8)) + ".";
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(token.getBytes(UTF_8), mac.getAlgorithm()));
      return claim
          + HexFormat.of().formatHex(mac.doFinal(("console " + claim + hash).getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean isToken(String offered) {
    return !token.isEmpty() && same(offered, token);
  }

  /** Its time depends on the length of what was offered alone. */
  private static boolean same(String offered, String expected) {
    return MessageDigest.isEqual(offered.getBytes(UTF_8), expected.getBytes(UTF_8));
  }

  private static String bearer(HttpServletRequest request) {
    String header = request.getHeader("Authorization");
    return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? header.substring(BEARER.length())
        : "";
  }
}
