// Every page works without this. It embeds what is slow to build, and shows an import's progress.

for (const link of document.querySelectorAll("a[data-embed]")) {
  fetch(link.href)
    .then((response) => response.text())
    .then((html) => {
      const page = new DOMParser().parseFromString(html, "text/html");
      link.replaceWith(page.getElementById(link.dataset.embed) ?? link);
    });
}

const upload = document.getElementById("import");
if (upload) {
  const files = upload.elements.file;
  files.addEventListener("change", () => {
    const bytes = [...files.files].reduce((sum, file) => sum + file.size, 0);
    const limit = Number(files.dataset.maxMegabytes);
    files.setCustomValidity(bytes > limit * 2 ** 20 ? `One import takes at most ${limit} MB.` : "");
  });

  const bar = upload.querySelector("progress");
  const follow = async () => {
    const { done, total } = await (await fetch("/api/imports/progress")).json();
    if (total > 0) {
      Object.assign(bar, { max: total, value: done });
    }
    if (!bar.hidden) {
      setTimeout(follow, 300);
    }
  };
  upload.addEventListener("submit", () => {
    bar.hidden = false;
    follow();
  });
  addEventListener("pageshow", () => (bar.hidden = true));
}
