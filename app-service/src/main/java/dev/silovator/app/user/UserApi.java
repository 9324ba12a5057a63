package dev.silovator.app.user;

import dev.silovator.app.user.Users.UserData;
import dev.silovator.app.user.Users.UserInput;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import java.net.URI;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/users")
class UserApi {
  private final Users users;

  UserApi(Users users) {
    this.users = users;
  }

  @GetMapping("/{id}")
  UserData getUser(@PathVariable long id) {
    return users.get(id);
  }

  @Operation(summary = "Adds a user, who cannot sign in until invited")
  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  ResponseEntity<UserData> createUser(@Valid @RequestBody UserInput input) {
    UserData user = users.create(input);
    return ResponseEntity.created(URI.create("/api/users/" + user.id())).body(user);
  }

  @PutMapping("/{id}")
  UserData updateUser(@PathVariable long id, @Valid @RequestBody UserInput input) {
    return users.update(id, input);
  }

  @Operation(summary = "Deletes the user with their attendances, reviews and tokens")
  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void deleteUser(@PathVariable long id) {
    users.delete(id);
  }
}
