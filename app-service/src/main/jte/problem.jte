@import dev.silovator.app.web.Frame
@import org.springframework.http.ProblemDetail
@param Frame frame
@param ProblemDetail problem
@template.part.layout(frame = frame, title = problem.getTitle(), content = @`
  <header class="hero">
    <p class="kicker">Error ${problem.getStatus()}</p>
    <h1>${problem.getTitle()}</h1>
    <p>${problem.getDetail()}</p>
    <div class="actions"><a class="button" href="/">Go to the home page</a></div>
  </header>
`)
