// What following a link must do beyond what the browser does.
document.addEventListener("DOMContentLoaded", () => {
  "use strict";

  function unfold(hash) {
    const target = document.getElementById(hash.slice(1));
    const folded = target?.closest("details:not([open])");
    if (!folded) return;
    folded.open = true;
    target.scrollIntoView();
  }

  function closeDrawers() {
    for (const drawer of document.querySelectorAll("input.sidebar-toggle")) drawer.checked = false;
  }

  // From disk a browser ignores `download` and lets no script read a file, so the notebook comes
  // from a script that holds a packed copy.
  function download(link) {
    const name = decodeURIComponent(link.pathname.split("/").pop());
    const script = document.createElement("script");
    script.src = link.href.replace(/\w+$/, "js");
    script.onload = async () => {
      const packed = new Blob([Uint8Array.from(atob(script.dataset.files), (c) => c.charCodeAt(0))]);
      const files = await new Response(
        packed.stream().pipeThrough(new DecompressionStream("gzip")),
      ).json();
      const href = URL.createObjectURL(new Blob([files[name]], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
    };
    document.head.append(script);
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    if (link.closest(".bd-sidebar-primary, .bd-sidebar-secondary")) {
      if (matchMedia("(max-width: 991.98px)").matches || link.closest(".bd-toc")) closeDrawers();
    }
    if (link.hash && link.pathname === location.pathname) unfold(link.hash);
    if (link.protocol === "file:" && link.matches(".downloads [download]:is([href$='.ipynb'], [href$='.py'], [href$='.md'])")) {
      event.preventDefault();
      download(link);
    }
  });
  addEventListener("hashchange", () => unfold(location.hash));
  unfold(location.hash);
});
