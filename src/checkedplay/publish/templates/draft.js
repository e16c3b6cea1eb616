// Keeps a previewed page as new as its files.
(() => {
  const banner = document.getElementById("draft");
  const shown = { ...banner.dataset };
  const fold = () => {
    const details = banner.querySelector("details");
    if (sessionStorage.getItem("draft-folded")) details.open = false;
    details.querySelector("summary").addEventListener("click", () => {
      sessionStorage.setItem("draft-folded", details.open ? "yes" : "");
    });
  };
  // A reload would fold the cells that the author had opened.
  const cells = () => [...document.querySelectorAll("article details")];
  const nameOf = (cell, place) => cell.closest(".cell[id]")?.id ?? place;
  const opened = JSON.parse(sessionStorage.getItem(`draft-open ${location.pathname}`)) ?? [];
  for (const [place, cell] of cells().entries()) cell.open ||= opened.includes(nameOf(cell, place));
  addEventListener("pagehide", () => {
    const open = cells().flatMap((cell, place) => (cell.open ? [nameOf(cell, place)] : []));
    sessionStorage.setItem(`draft-open ${location.pathname}`, JSON.stringify(open));
  });
  const poll = async () => {
    try {
      const now = await (await fetch(`/_draft?banner=${shown.banner}`)).json();
      if (now.site !== shown.site) return location.reload();
      if (now.html) {
        banner.innerHTML = now.html;
        shown.banner = now.banner;
        fold();
      }
    } catch {
      banner.querySelector("summary").textContent = "Draft. The preview has stopped.";
      shown.banner = "";
    }
    return setTimeout(poll, 100);
  };
  new ResizeObserver(() => {
    document.body.style.paddingBottom = `${banner.offsetHeight}px`;
  }).observe(banner);
  fold();
  poll();
})();
