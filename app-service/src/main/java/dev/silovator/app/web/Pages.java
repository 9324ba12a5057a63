package dev.silovator.app.web;

import dev.silovator.SiloRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.stereotype.Component;
import org.springframework.validation.BindingResult;
import org.springframework.validation.FieldError;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.view.RedirectView;

/** Renders templates inside the site's frame, and handles the round trip of a form. */
@Component
public class Pages {
  private final HttpServletRequest request;
  private final SiloRequest reads;

  Pages(HttpServletRequest request, SiloRequest reads) {
    this.request = request;
    this.reads = reads;
  }

  public ModelAndView show(String template, Map<String, ?> model) {
    return new ModelAndView(template, model).addObject("frame", new Frame(request, reads));
  }

  public ModelAndView show(Form form) {
    return show("form", Map.of("form", form));
  }

  private ModelAndView show(Form form, HttpStatusCode status) {
    ModelAndView page = show(form);
    page.setStatus(status);
    return page;
  }

  /**
   * Saves a valid form and goes to the path that saving returns. Otherwise shows the form again,
   * with what was typed and what is wrong.
   */
  public ModelAndView submit(Form form, BindingResult binding, Supplier<String> save) {
    if (binding.hasErrors()) {
      for (FieldError error : binding.getFieldErrors()) {
        form.error(form.labelOf(error.getField()) + " " + Problems.complaint(error) + ".");
      }
      return show(form, HttpStatus.BAD_REQUEST);
    }
    try {
      return redirect(save.get());
    } catch (Version.Outdated outdated) {
      form.hidden("version", outdated.current)
          .error(outdated.reason())
          .error("Save again to replace that with yours.");
      return show(form, outdated.status());
    } catch (Refusal refusal) {
      return show(form.error(refusal.reason()), refusal.status());
    }
  }

  public static ModelAndView redirect(String path) {
    return new ModelAndView(new RedirectView(path, false, false, false));
  }
}
