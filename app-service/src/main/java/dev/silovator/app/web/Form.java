package dev.silovator.app.web;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A page that is one form. It posts to its own address. */
public final class Form {
  /** How a field is entered. */
  public enum Input {
    TEXT("text", "off"),
    DATE("date", "off"),
    LINES("text", "off"),
    HIDDEN("hidden", "off"),
    USERNAME("text", "username"),
    PASSWORD("password", "current-password"),
    NEW_PASSWORD("password", "new-password");

    private final String type;
    private final String autocomplete;

    Input(String type, String autocomplete) {
      this.type = type;
      this.autocomplete = autocomplete;
    }

    public String type() {
      return type;
    }

    public String autocomplete() {
      return autocomplete;
    }
  }

  /** One field, with the value to show in it. */
  public record Field(
      Input input, String name, String label, String value, boolean required, String hint) {}

  /** A way out of the form. */
  public record Link(String label, String href) {}

  private final String title;
  private final String button;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final List<String> errors = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private String intro = "";

  public Form(String title, String button) {
    this.title = title;
    this.button = button;
  }

  /** Returns the form that asks before something is deleted. */
  public static Form deleting(String name, String consequence, String back) {
    return new Form("Delete " + name + "?", "Delete").intro(consequence).link("Keep it", back);
  }

  public Form intro(String text) {
    intro = text;
    return this;
  }

  public String intro() {
    return intro;
  }

  public Form required(
      Input input, String name, String label, @Nullable Object value, String hint) {
    fields.put(name, new Field(input, name, label, Objects.toString(value, ""), true, hint));
    return this;
  }

  public Form optional(
      Input input, String name, String label, @Nullable Object value, String hint) {
    fields.put(name, new Field(input, name, label, Objects.toString(value, ""), false, hint));
    return this;
  }

  /** Carries a value through the form, if there is one. */
  public Form hidden(String name, @Nullable Object value) {
    return value == null ? this : optional(Input.HIDDEN, name, name, value, "");
  }

  public Form link(String label, String href) {
    links.add(new Link(label, href));
    return this;
  }

  public Form error(String message) {
    errors.add(message);
    return this;
  }

  String labelOf(String name) {
    Field field = fields.get(name);
    return field == null ? name : field.label();
  }

  public String title() {
    return title;
  }

  public String button() {
    return button;
  }

  public Collection<Field> fields() {
    return fields.values();
  }

  public List<String> errors() {
    return errors;
  }

  public List<Link> links() {
    return links;
  }
}
