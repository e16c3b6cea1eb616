// On hover, focus or tap, a marked number or conclusion shows what it rests on, and its code.
document.addEventListener("DOMContentLoaded", () => {
  "use strict";
  const source = document.getElementById("cards");
  if (!source) return;
  const { results, conclusions, claims } = JSON.parse(source.textContent);
  const STATES = new Map([
    [true, ["holds", "Checked conclusion", "It holds that "]],
    [false, ["false", "This conclusion is false", "It does not hold that "]],
    [null, ["undecided", "This conclusion is undecided", "The sample cannot tell whether "]],
  ]);
  const MARKS = "article :is([data-result], [data-conclusion], [data-finding])";
  const MARGIN = 8;
  const LINGER = 700; // milliseconds: a pointer that only crosses a sentence opens nothing
  const card = el("span", { id: "provenance-card", role: "note", hidden: true });
  let shown = null;
  let pending = null;

  function el(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children.flat(Infinity));
    return node;
  }

  function aboutValue({ text, interval, count, seed }, exact) {
    return [
      `Value: ${text}`,
      interval ? `95% interval: ${interval}` : exact && "Exact: nothing was sampled.",
      count !== undefined && `Samples: ${count.toLocaleString("en")}, with seed ${seed}`,
    ];
  }

  function aboutResult(result, key) {
    return [
      [el("strong", {}, result.label), " ", el("code", {}, key)],
      ...aboutValue(result, result.made === "exact" && result.label !== "Hypothesis"),
    ];
  }

  function aboutFinding({ about, says, numbers, made }, _key, place) {
    const number = numbers[place];
    return [
      [el("strong", {}, about), number.name && `, ${number.name}`],
      ...aboutValue(number, made === "exact"),
      `Published: ${says}`,
    ];
  }

  function aboutConclusion({ holds, condition, grounds }, key) {
    const [, title, opening] = STATES.get(holds);
    return [
      [el("strong", {}, title), " ", el("code", {}, key)],
      condition && [opening, el("code", { className: "condition" }, condition)],
      grounds.length > 0 && "It rests on:",
      ...grounds.map((name) => {
        const { label, text, interval } = results[name];
        const value = ` ${text}${interval ? ` (${interval})` : ""}, ${label}`;
        return el("span", { className: "ground" }, el("code", {}, name), value);
      }),
    ];
  }

  function aboutCode({ notebook, recorded, computed, functions, made }) {
    const to = (href, text) => el("a", { href, onclick: hide }, text);
    const called = functions.map(([name, href], i) => [i ? ", " : "", to(href, el("code", {}, name))]);
    const verb = made === "typed" ? "Set" : "Computed";
    return [
      [`${verb} in `, computed ? to(computed.link, `${notebook}, line ${computed.line}`) : notebook],
      called.length > 0 && ["With ", called],
      recorded && recorded.link !== computed?.link && ["Recorded on ", to(recorded.link, `line ${recorded.line}`)],
    ];
  }

  // The entry that a mark names, which a draft may lack, and how to describe it.
  function lookUp({ dataset }) {
    const [reference, entries, about] = [
      [dataset.result, results, aboutResult],
      [dataset.finding, claims, aboutFinding],
      [dataset.conclusion, conclusions, aboutConclusion],
    ].find(([given]) => given !== undefined);
    const [key, part] = reference.split(":");
    return { entry: entries[key], key, part, about };
  }

  function describe(mark) {
    const { entry, key, part, about } = lookUp(mark);
    const { known } = entry;
    return [
      ...about(entry, key, part),
      known && `${known[0].toUpperCase()}${known.slice(1)}.`,
      ...aboutCode(entry),
    ]
      .filter(Boolean)
      .map((line) => el("span", {}, line));
  }

  // Below the mark if there is room, else on the roomier side; never over the header.
  function place() {
    if (!shown) return;
    const mark = shown.getBoundingClientRect();
    const header = document.querySelector(".bd-header-article")?.getBoundingClientRect().bottom;
    const [ceiling, floor] = [Math.max(header ?? 0, 0) + MARGIN, innerHeight - MARGIN];
    card.style.visibility = mark.bottom < ceiling - MARGIN || mark.top > innerHeight ? "hidden" : "";
    const [above, below] = [mark.top - ceiling, floor - mark.bottom];
    const under = card.scrollHeight < below || below >= above;
    const room = Math.max(under ? below : above, (floor - ceiling) / 3);
    card.style.maxHeight = `${room}px`;
    const top = Math.min(under ? mark.bottom : mark.top - card.offsetHeight, floor - card.offsetHeight);
    const right = document.documentElement.clientWidth - card.offsetWidth - MARGIN;
    card.style.top = `${Math.max(ceiling, top)}px`;
    card.style.left = `${Math.max(MARGIN, Math.min(mark.left, right))}px`;
  }

  function show(mark) {
    clearTimeout(pending);
    if (shown === mark) return;
    hide();
    shown = mark;
    card.replaceChildren(...describe(mark));
    mark.after(card); // so that Tab goes from the number to the link
    mark.setAttribute("aria-describedby", card.id);
    card.hidden = false;
    place();
  }

  function hide() {
    shown?.removeAttribute("aria-describedby");
    shown = null;
    card.hidden = true;
  }

  function soon(action, delay) {
    clearTimeout(pending);
    pending = setTimeout(action, delay);
  }

  function hideSoon() {
    soon(() => shown !== document.activeElement && hide(), 300);
  }

  for (const mark of document.querySelectorAll(MARKS)) {
    const { entry } = lookUp(mark);
    if (!entry) continue;
    const number = !("conclusion" in mark.dataset);
    if (!number) mark.dataset.state = STATES.get(entry.holds)[0];
    mark.tabIndex = 0;
    mark.classList.toggle("unbroken", number && !/\s/.test(mark.textContent));
    // A sentence leaves alone the events of the numbers, links and card within it.
    const own = ({ target }) => target.closest(`${MARKS}, a, #${card.id}`) === mark;
    for (const type of ["focus", "click"]) {
      mark.addEventListener(type, (event) => own(event) && show(mark));
    }
    mark.addEventListener("mouseover", (event) => {
      if (own(event) && (number || shown === mark)) show(mark);
      else if (own(event)) soon(() => show(mark), LINGER);
    });
    mark.addEventListener("mouseleave", hideSoon);
  }
  card.addEventListener("mouseenter", () => clearTimeout(pending));
  card.addEventListener("mouseleave", hideSoon);
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (!card.contains(target) && !shown?.contains(target)) hide();
    });
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  addEventListener("scroll", place, { passive: true });
});
