package dev.silovator.app.web;

import jakarta.validation.Constraint;
import jakarta.validation.Payload;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A name or title: one line of text that fits its column. */
@Size(max = Line.MAX_LENGTH, message = "must have at most {max} characters")
@Pattern(regexp = "[^\\p{Cc}\\p{Cs}]*", message = "must be one line, without control characters")
@Constraint(validatedBy = {})
@Target({ElementType.FIELD, ElementType.PARAMETER})
@Retention(RetentionPolicy.RUNTIME)
public @interface Line {
  int MAX_LENGTH = 255;

  String message() default "";

  Class<?>[] groups() default {};

  Class<? extends Payload>[] payload() default {};
}
