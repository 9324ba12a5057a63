@import dev.silovator.app.history.ImportReport
@import dev.silovator.app.web.Frame
@param Frame frame
@param ImportReport report = null
@param String error = null
@template.part.layout(frame = frame, title = "Import your history", content = @`
  @if(report != null)
    @template.part.report(report)
  @endif
  <section class="narrow sheet">
    <h1>Import your history</h1>
    <p class="muted">Songkick’s JSON pages, or a CSV or TSV log with a date and an artist column: setlist.fm, Concert Archives or your own spreadsheet. Importing twice changes nothing.</p>
    @if(error != null)
      <div class="alert" role="alert"><p>${error}</p><p>Nothing was imported.</p></div>
    @endif
    <form id="import" method="post" action="/import" enctype="multipart/form-data" class="fields">
      @template.part.csrf(frame)
      <label>
        <span>Files</span>
        <input type="file" name="file" accept=".json,.csv,.tsv,.txt" data-max-megabytes="20" multiple required>
        <small>Up to 20 MB and 50,000 rows in all.</small>
      </label>
      <label>
        <span>Date order</span>
        <select name="dateOrder">
          <option value="">Work it out from each file</option>
          <option value="DMY">Day first: 03/04 is 3 April</option>
          <option value="MDY">Month first: 03/04 is March 4</option>
        </select>
      </label>
      <label class="check"><input type="checkbox" name="dryRun" value="true"> Dry run: only say what would happen</label>
      <progress aria-label="Importing" hidden></progress>
      <div class="actions"><button>Import</button></div>
    </form>
  </section>
`)
