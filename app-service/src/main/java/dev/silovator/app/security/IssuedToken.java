package dev.silovator.app.security;

import java.time.LocalDate;

/** What a user can still see of an API token. */
public record IssuedToken(long id, String label, LocalDate created) {}
