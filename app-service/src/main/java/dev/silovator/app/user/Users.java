package dev.silovator.app.user;

import dev.silovator.app.web.Line;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Version;
import dev.silovator.music.user.User;
import dev.silovator.music.user.UserRepository;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Reads and writes users in the model. A new user has no password, and so cannot sign in. */
@Component
@Transactional
public class Users {
  /** A name that is left out stays as it is; a new user's is then the username. */
  public record UserInput(
      @NotNull @Pattern(regexp = Usernames.PATTERN, message = Usernames.RULE) String username,
      @Line @Nullable String name,
      @Nullable String version) {}

  /** What anyone may know of a user. */
  public record UserData(long id, String username, String name, String version) {
    static UserData of(User user) {
      return new UserData(
          user.getId(),
          user.getUsername(),
          user.getName(),
          Version.of(user.getUsername(), user.getName()));
    }
  }

  private final UserRepository users;

  Users(UserRepository users) {
    this.users = users;
  }

  @Transactional(readOnly = true)
  public UserData get(long id) {
    return UserData.of(users.findById(id).orElseThrow(() -> Refusal.missing("user", id)));
  }

  public UserData create(UserInput input) {
    return save(new User(input.username(), input.username()), input);
  }

  public UserData findOrCreate(String username) {
    return users
        .findByUsername(username)
        .map(UserData::of)
        .orElseGet(() -> create(new UserInput(username, null, null)));
  }

  public UserData update(long id, UserInput input) {
    User user = locked(id);
    Version.check(
        input.version(),
        UserData.of(user).version(),
        user.getName() + " (" + user.getUsername() + ")");
    return save(user, input);
  }

  void delete(long id) {
    users.delete(locked(id));
  }

  private UserData save(User user, UserInput input) {
    user.setUsername(input.username());
    if (input.name() != null && !input.name().isBlank()) {
      user.setName(input.name().strip());
    }
    try {
      return UserData.of(users.saveAndFlush(user));
    } catch (DataIntegrityViolationException taken) {
      throw Refusal.conflict("The username " + input.username() + " is taken.");
    }
  }

  private User locked(long id) {
    return users.findLockedById(id).orElseThrow(() -> Refusal.missing("user", id));
  }
}
