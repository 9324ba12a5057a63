package dev.silovator.app.security;

import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Role;
import dev.silovator.app.web.Viewer;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Bearer tokens: the admin token from the environment, and users' own, which are stored hashed. */
@Component
class Tokens {
  static final int MAX_LABEL = 80;
  private static final int MAX_PER_USER = 20;
  private static final Viewer ADMIN = new Viewer(null, "(admin token)", Role.ADMIN, "");

  private final JdbcClient jdbc;
  private final Accounts accounts;
  private final byte @Nullable [] adminHash;

  Tokens(JdbcClient jdbc, Accounts accounts, @Value("${site.admin-token}") String adminToken) {
    this.jdbc = jdbc;
    this.accounts = accounts;
    this.adminHash = adminToken.isBlank() ? null : Secrets.hash(adminToken.strip());
  }

  Optional<Viewer> holder(String token) {
    byte[] hash = Secrets.hash(token);
    if (adminHash != null && MessageDigest.isEqual(hash, adminHash)) {
      return Optional.of(ADMIN);
    }
    return jdbc.sql("select user_id from api_token where sha256 = ?")
        .param(hash)
        .query(Long.class)
        .optional()
        .flatMap(accounts::find);
  }

  /** Returns the new token, which cannot be seen again. */
  String issue(long userId, String label) {
    if (label.isBlank() || label.length() > MAX_LABEL) {
      throw Refusal.invalid("A token needs a label of 1 to " + MAX_LABEL + " characters.");
    }
    if (of(userId).size() >= MAX_PER_USER) {
      throw Refusal.conflict("You have " + MAX_PER_USER + " tokens; revoke one first.");
    }
    String token = "silo_" + Secrets.create();
    jdbc.sql("insert into api_token (user_id, label, sha256) values (?, ?, ?)")
        .params(userId, label.strip(), Secrets.hash(token))
        .update();
    return token;
  }

  List<IssuedToken> of(long userId) {
    return jdbc.sql("select id, label, created from api_token where user_id = ? order by id")
        .param(userId)
        .query(IssuedToken.class)
        .list();
  }

  void revoke(long userId, long tokenId) {
    if (jdbc.sql("delete from api_token where id = ? and user_id = ?")
            .params(tokenId, userId)
            .update()
        == 0) {
      throw Refusal.missing("token of yours with the number", tokenId);
    }
  }
}
