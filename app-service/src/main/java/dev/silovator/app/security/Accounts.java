package dev.silovator.app.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.silovator.app.user.Usernames;
import dev.silovator.app.user.Users;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Role;
import dev.silovator.app.web.Version;
import dev.silovator.app.web.Viewer;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.function.SingletonSupplier;

/** Users' roles and passwords. */
@Component
class Accounts {
  static final int MIN_PASSWORD = 10;

  /** As many as bcrypt reads. */
  private static final int MAX_PASSWORD_BYTES = 72;

  private final PasswordEncoder encoder =
      PasswordEncoderFactories.createDelegatingPasswordEncoder();
  private final Supplier<String> decoy = SingletonSupplier.of(() -> encode(Secrets.create()));
  private final JdbcClient jdbc;
  private final Users users;
  private final TransactionTemplate transaction;

  private record Account(long id, String username, Role role, @Nullable String passwordHash) {
    Viewer viewer() {
      return new Viewer(id, username, role, Version.of(String.valueOf(passwordHash)));
    }
  }

  Accounts(JdbcClient jdbc, Users users, TransactionTemplate transaction) {
    this.jdbc = jdbc;
    this.users = users;
    this.transaction = transaction;
  }

  Optional<Viewer> find(long id) {
    return account("id", id).map(Account::viewer);
  }

  Viewer get(long id) {
    return find(id).orElseThrow(() -> Refusal.missing("user", id));
  }

  /** Takes as long for a user who does not exist or cannot sign in as for one who can. */
  Optional<Viewer> check(String username, String password) {
    Optional<Account> account =
        Usernames.isValid(username) ? account("username", username) : Optional.empty();
    String hash = account.map(Account::passwordHash).orElseGet(decoy);
    return fits(password) && encoder.matches(password, hash)
        ? account.map(Account::viewer)
        : Optional.empty();
  }

  /** Only ever adds a row, so the name of an imported user is refused like any that is taken. */
  Viewer signUp(Users.UserInput user, String password) {
    String hash = hash(password);
    return requireNonNull(
        transaction.execute(status -> setPasswordHash(users.create(user).id(), hash)));
  }

  /** Returns the hash of a password that is long enough. It is slow: hold no lock meanwhile. */
  String hash(String password) {
    if (password.length() < MIN_PASSWORD || !fits(password)) {
      throw Refusal.invalid(
          "A password has at least %d characters, and at most %d bytes."
              .formatted(MIN_PASSWORD, MAX_PASSWORD_BYTES));
    }
    return encode(password);
  }

  Viewer setPasswordHash(long id, String hash) {
    jdbc.sql("update user_account set password_hash = ? where id = ?").params(hash, id).update();
    return get(id);
  }

  Viewer setRole(long id, Role role) {
    jdbc.sql("update user_account set role = ? where id = ?").params(role.name(), id).update();
    return get(id);
  }

  private String encode(String password) {
    return requireNonNull(encoder.encode(password));
  }

  private static boolean fits(String password) {
    return password.getBytes(UTF_8).length <= MAX_PASSWORD_BYTES;
  }

  private Optional<Account> account(String column, Object value) {
    return jdbc.sql(
            "select id, username, role, password_hash from user_account where " + column + " = ?")
        .param(value)
        .query((row, n) ->
            new Account(
                row.getLong(1), row.getString(2), Role.valueOf(row.getString(3)), row.getString(4)))
        .optional();
  }
}
