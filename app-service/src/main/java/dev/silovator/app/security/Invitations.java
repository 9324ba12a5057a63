package dev.silovator.app.security;

import static java.util.Objects.requireNonNull;

import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Viewer;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Single-use links that let an imported user, or one who has forgotten it, set a password. */
@Component
class Invitations {
  static final int DAYS = 7;

  private final JdbcClient jdbc;
  private final Accounts accounts;
  private final TransactionTemplate transaction;

  Invitations(JdbcClient jdbc, Accounts accounts, TransactionTemplate transaction) {
    this.jdbc = jdbc;
    this.accounts = accounts;
    this.transaction = transaction;
  }

  /** Returns the new link's address. Any earlier link of this user stops working. */
  String issue(long userId) {
    String secret = Secrets.create();
    jdbc.sql(
            "replace into invitation (user_id, sha256, expires) values (?, ?, utc_timestamp() + interval ? day)")
        .params(accounts.get(userId).userId(), Secrets.hash(secret), DAYS)
        .update();
    return ServletUriComponentsBuilder.fromCurrentContextPath()
        .path("/invitations/" + secret)
        .toUriString();
  }

  Viewer invitee(String secret) {
    return jdbc.sql("select user_id from invitation where sha256 = ? and expires > utc_timestamp()")
        .param(Secrets.hash(secret))
        .query(Long.class)
        .optional()
        .flatMap(accounts::find)
        .orElseThrow(Invitations::spent);
  }

  Viewer accept(String secret, String password) {
    long userId = invitee(secret).userId();
    String hash = accounts.hash(password);
    return requireNonNull(
        transaction.execute(status -> {
          // Of two who race with one link, only one deletes its row.
          if (jdbc.sql("delete from invitation where sha256 = ?")
                  .param(Secrets.hash(secret))
                  .update()
              == 0) {
            throw spent();
          }
          return accounts.setPasswordHash(userId, hash);
        }));
  }

  private static Refusal spent() {
    return new Refusal(
        HttpStatus.NOT_FOUND,
        "This link has been used or has expired. Ask an admin for a new one.");
  }
}
