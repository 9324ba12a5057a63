@param String title
@param String above
@param String href
<header class="hero">
  <p class="kicker"><a href="${href}">${above}</a></p>
  <h1>${title}</h1>
</header>
