@import dev.silovator.app.web.Frame
@import gg.jte.Content
@param Frame frame
@param String title
@param Content content
@param String query = ""
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Silovator</title>
  <link rel="icon" href="/icon.svg">
  <link rel="stylesheet" href="/site.css">
  <script src="/site.js" defer></script>
</head>
<body>
<a class="skip" href="#main">Skip to content</a>
<header class="top">
  <a class="brand" href="/"><img src="/icon.svg" alt="" width="26" height="26">Silovator</a>
  <nav aria-label="Browse">
    <a href="/artists">Artists</a>
    <a href="/concerts">Concerts</a>
    <a href="/venues">Venues</a>
    <a href="/users">People</a>
  </nav>
  <form action="/search" role="search">
    <input type="search" name="q" value="${query}" placeholder="Search by name" aria-label="Search by name" maxlength="255">
  </form>
  <nav class="you" aria-label="Your account">
    @if(frame.userId() != null)
      <a href="/users/${frame.userId()}">My gigs</a>
      <a class="wide" href="/import">Import</a>
      <a href="/account">Account</a>
    @else
      <a href="/sign-in">Sign in</a>
      <a class="button" href="/sign-up">Sign up</a>
    @endif
  </nav>
</header>
<main id="main">
${content}
</main>
<footer><span>${frame.provenance()}</span><a href="/api/openapi">API</a></footer>
</body>
</html>
