@import dev.silovator.app.history.ImportReport
@import dev.silovator.app.web.Words
@param ImportReport report
<section id="report" class="narrow sheet" role="status">
  <h2>${report.dryRun() ? "Dry run: nothing was changed" : "Imported"}</h2>
  <table>
    <thead><tr><td></td><th scope="col">In the files</th><th scope="col">New</th></tr></thead>
    <tbody>
      <tr><th scope="row">Concerts</th><td>${Words.number(report.found().concerts())}</td><td>${Words.number(report.added().concerts())}</td></tr>
      <tr><th scope="row">Artists</th><td>${Words.number(report.found().artists())}</td><td>${Words.number(report.added().artists())}</td></tr>
      <tr><th scope="row">Performances</th><td>${Words.number(report.found().performances())}</td><td>${Words.number(report.added().performances())}</td></tr>
      <tr><th scope="row">Venues</th><td>${Words.number(report.found().venues())}</td><td>${Words.number(report.added().venues())}</td></tr>
      <tr><th scope="row">Your attendances</th><td>${Words.number(report.found().attendances())}</td><td>${Words.number(report.added().attendances())}</td></tr>
    </tbody>
  </table>
  @for(String note : report.notes())
    <p class="muted">${note}</p>
  @endfor
  @if(report.skippedRows() > 0)
    <div class="alert">
      <p><b>${Words.count(report.skippedRows(), "row")} skipped</b></p>
      @for(var row : report.skipped())
        <p>${row.file()}, line ${row.line()}: ${row.reason()}.</p>
      @endfor
    </div>
  @endif
  @if(report.userId() != null)
    <div class="actions"><a class="button" href="/users/${report.userId()}">See your gigography</a></div>
  @endif
</section>
