@import dev.silovator.app.web.Form
@import dev.silovator.app.web.Frame
@param Frame frame
@param Form form
@template.part.layout(frame = frame, title = form.title(), content = @`
  <section class="narrow sheet">
    <h1>${form.title()}</h1>
    @if(!form.intro().isEmpty())
      <p class="muted">${form.intro()}</p>
    @endif
    @if(!form.errors().isEmpty())
      <div class="alert" role="alert">
        @for(String error : form.errors())
          <p>${error}</p>
        @endfor
      </div>
    @endif
    <form method="post" action="${frame.path()}" class="fields">
      @template.part.csrf(frame)
      @for(var field : form.fields())
        @if(field.input() == Form.Input.HIDDEN)
          <input type="hidden" name="${field.name()}" value="${field.value()}">
        @else
          <label>
            <span>${field.label()}@if(!field.required()) <small>optional</small>@endif</span>
            @if(field.input() == Form.Input.LINES)
              <textarea name="${field.name()}" rows="7" required="${field.required()}">${field.value()}</textarea>
            @else
              <input type="${field.input().type()}" autocomplete="${field.input().autocomplete()}" name="${field.name()}" value="${field.value()}" required="${field.required()}">
            @endif
            @if(!field.hint().isEmpty())
              <small>${field.hint()}</small>
            @endif
          </label>
        @endif
      @endfor
      <div class="actions">
        <button>${form.button()}</button>
        @for(var link : form.links())
          <a href="${link.href()}">${link.label()}</a>
        @endfor
      </div>
    </form>
  </section>
`)
