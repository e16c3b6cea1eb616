// Nothing is cut off on a narrow screen. A table is tightened, and then restacked with a label over
// each value. A line of code or words wraps under its own indentation. A formula, or text that is
// printed in columns, is scaled; past that, it scrolls.
document.addEventListener("DOMContentLoaded", () => {
  "use strict";
  const article = document.querySelector("article.bd-article");
  if (!article) return;
  const SMALLEST = { formula: 0.55, printed: 0.75 };
  const TALLEST_ROW = 200; // pixels: a row of a tightened table that is taller is hard to read
  const SCROLLERS = `.math:has([data-fit]), .scrolls, .recorded-table, .displayed,
    .pst-scrollable-table-container, pre[data-fit]`;
  const PRINTED = ".output, .highlight-text, .highlight-console, .highlight-pycon";
  const IN_COLUMNS = /^(?!\$ |>>> |\.\.\. ).*(?:\S {2,}\S|(?:^| )(?:\S ){5})/; // a table or a board, and no command
  const all = (selector) =>
    [...article.querySelectorAll(selector)].filter(
      (node) => !node.closest(".explorable") && node.checkVisibility(),
    );

  // How many times too wide a box is, for itself or for the block that holds it.
  function excess(node) {
    let block = node.parentElement;
    while (!block.clientWidth) block = block.parentElement;
    const { paddingLeft, paddingRight } = getComputedStyle(block);
    const room = block.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
    const width = Math.max(node.scrollWidth, node.getBoundingClientRect().width);
    return width > room + 1 ? width / room : 0;
  }

  function restack(table) {
    const heads = [...(table.tHead?.rows ?? [])].map((row) =>
      [...row.cells].flatMap((cell) => Array(cell.colSpan).fill(cell)),
    );
    const spans = table.querySelector("tbody [rowspan]:not([rowspan='1'])");
    if (spans) return; // its cells cannot be told their columns, so it scrolls
    for (const row of table.querySelectorAll(":scope > :not(thead) > tr")) {
      for (const cell of row.cells) {
        cell.dataset.label = heads.map((head) => head[cell.cellIndex]?.textContent).join(" ").trim();
      }
    }
    table.dataset.fit = "stacked";
  }

  function scale(nodes, smallest) {
    const excesses = nodes.map(excess);
    for (const [i, node] of nodes.entries()) {
      if (!excesses[i]) continue;
      const factor = 0.96 / excesses[i];
      node.dataset.fit = factor < smallest ? "too-wide" : "scaled";
      node.style.setProperty("--fit", Math.max(factor, smallest));
    }
  }

  // A line goes on under its own indentation, and never breaks straight after that.
  function keepIndent(line, indent) {
    line.style.setProperty("--indent", indent);
    const first = document.createTreeWalker(line, NodeFilter.SHOW_TEXT).nextNode();
    if (first.length > indent) first.splitText(indent);
    const spaces = Object.assign(document.createElement("span"), { className: "indent" });
    first.before(spaces);
    spaces.append(first);
  }

  function fit() {
    for (const node of article.querySelectorAll("[data-fit]")) delete node.dataset.fit;
    for (const table of all("table").filter(excess)) table.dataset.fit = "tight";
    const cramped = ({ rows }) => [...rows].some((row) => row.offsetHeight > TALLEST_ROW);
    for (const table of all("table[data-fit]").filter((t) => excess(t) || cramped(t))) restack(table);
    scale(all("pre.printed, pre:has(.columns)"), SMALLEST.printed);
    scale(all("mjx-container > mjx-math"), SMALLEST.formula);
    for (const box of all(SCROLLERS)) {
      const scrolls = box.scrollWidth > box.clientWidth + 1;
      box.classList.toggle("scrolls", scrolls);
      if (scrolls) box.tabIndex = 0;
    }
  }

  for (const line of article.querySelectorAll(".highlight pre > span[id]")) {
    const text = line.textContent;
    const indent = text.search(/[^ ]|$/);
    if (line.closest(PRINTED) && IN_COLUMNS.test(text)) line.className = "columns";
    else if (indent) keepIndent(line, indent);
  }

  let width = null;
  new ResizeObserver(([{ contentRect }]) => {
    if (width !== null && contentRect.width !== width) requestAnimationFrame(fit);
    width = contentRect.width;
  }).observe(article);
  let unfolding = null; // many may open at once
  article.addEventListener(
    "toggle",
    () => {
      cancelAnimationFrame(unfolding);
      unfolding = requestAnimationFrame(fit);
    },
    true,
  );
  let undisturbed = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  const disturb = () => {
    undisturbed = false;
  };
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, disturb, { once: true, passive: true });
  }
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    fit();
    // The place that the address names has moved since the browser set out for it.
    if (undisturbed) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
    article.dataset.fitted = "";
  });
  fit();
});
