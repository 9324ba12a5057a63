package dev.silovator.music.user;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/**
 * A gig-goer, as the public sees them. The row's role and password hash are left unmapped: loading
 * an entity reads all its columns, and a new password should rebuild no document.
 */
@Entity
@Table(name = "user_account")
public class User {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private @Nullable Long id;

  private String username;
  private String name;

  protected User() {}

  public User(String username, String name) {
    this.username = username;
    this.name = name;
  }

  public long getId() {
    return requireNonNull(id, "The user has not been saved");
  }

  public String getUsername() {
    return username;
  }

  public void setUsername(String username) {
    this.username = username;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }
}
