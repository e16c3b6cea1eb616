// On hover, focus or tap, a marked number or conclusion shows what it rests on, and its code.
document.addEventListener("DOMContentLoaded", () => {
  "use strict";
  const source = document.getElementById("card-data");
  if (!source) return;
  const { results, conclusions, claims } = JSON.parse(source.textContent);
  const TITLES = {
    true: "Checked conclusion",
    false: "This conclusion is false",
    undecided: "The sample cannot decide this conclusion",
    "not shown": "Not shown: its control does not fail",
    "does not apply": "This conclusion does not apply",
  };
  const OUTCOMES = new Map([
    [true, ["✓", "Yes: "]],
    [false, ["✗", "No: "]],
    [null, ["?", "Cannot tell: "]],
  ]);
  const LABELS = {
    Rule: "true of the thing itself, not of a model of it",
    Model: "true of our own model or experiment",
    Hypothesis: "not tested",
    Output: "as a cell printed it",
  };
  const WITHOUT_INTERVAL = {
    exact: "Exact: nothing was sampled.",
    typed: "Exact: it is a setting, and was not measured.",
    data: "Exact, given the data that it reads: nothing was sampled.",
    chance: "No interval: chance may have had a part in it.",
  };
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

  const lines = (items, className = "") => items.filter(Boolean).map((line) => el("span", { className }, line));
  const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
  const samples = ({ count, seed }) => `${count.toLocaleString("en")} samples, seed ${seed}`;
  const isExact = ({ made, label }) => made === "exact" && label !== "Hypothesis";

  function aboutValue({ label, text, interval, ...sampled }, { made }) {
    const doubt = interval ? `95% interval: ${interval}` : label !== "Hypothesis" && WITHOUT_INTERVAL[made];
    return [
      [el("strong", {}, label), `: ${LABELS[label]}.`],
      `Value: ${text}`,
      doubt,
      sampled.count !== undefined && `From ${samples(sampled)}.`,
    ];
  }

  function aboutResult(result, key) {
    return [...aboutValue(result, result), ...aboutMaking(result), ...aboutCode(result, key)];
  }

  function aboutFinding(claim, key, place) {
    const number = claim.numbers[place];
    return [
      [el("strong", {}, claim.about), number.name ? `, ${number.name}` : ""],
      ...aboutValue(number, claim),
      `Published: ${claim.says}`,
      ...aboutMaking(claim),
      ...aboutCode(claim, key),
    ];
  }

  function aboutConclusion(entry, key) {
    const { state, evidence, control, grounds, condition, premise } = entry;
    const named = (name) => name.replace(/^[^.]*\./, "").replace(/[-_.]/g, " ");
    const compared = evidence?.comparisons?.some(({ values }) => values);
    const outcome = control?.outcome === false ? "fails, as it should" : "does not fail";
    const python = [
      ...[["", condition], ["If: ", premise], ["Control: ", control?.condition]].map(
        ([opening, text]) => text && [opening, el("code", { className: "condition" }, text)],
      ),
      ...aboutCode(entry, key),
    ];
    return [
      el("strong", {}, TITLES[state]),
      ...aboutEvidence(evidence, isExact(entry)),
      !compared && grounds.length > 0 && "It rests on:",
      ...(compared ? [] : grounds).map((name) => valueLine(named(name), results[name], isExact(results[name]))),
      !compared && isExact(entry) && "Exact: nothing was sampled.",
      entry.known && `${capital(entry.known)}.`,
      control && [el("strong", {}, "Control: "), `${control.words}. There the same test ${outcome}.`],
      ...aboutEvidence(control?.evidence, false, 1),
      ...aboutMaking({ stored: entry.stored }, entry.stored?.command !== entry.command),
      copyable(entry.seeded ? "Try it on a fresh seed:" : "Try it again:", entry.command),
      el("details", { ontoggle: place }, el("summary", {}, "The Python"), lines(python)),
    ];
  }

  function aboutEvidence(evidence, allExact, most) {
    const [shown, count] = [evidence?.comparisons?.slice(0, most) ?? [], evidence?.count ?? 0];
    return [
      ...shown.flatMap(({ words, outcome, values = [], exact }) => {
        const [sign, spoken] = OUTCOMES.get(outcome);
        return [
          [el("span", { className: "sign", role: "img", ariaLabel: spoken }, sign), capital(words)],
          ...values.map((value, i) => valueLine(value.name, value, allExact || exact[i])),
        ];
      }),
      count > shown.length && `The test makes ${count.toLocaleString("en")} comparisons in all.`,
    ];
  }

  function valueLine(name, value, exact) {
    const how = value.interval ? ` (95% interval ${value.interval}; ${samples(value)})` : exact ? " (exact)" : "";
    return el("span", { className: "ground" }, `${capital(name)}: `, el("b", {}, value.text), how);
  }

  function aboutMaking({ known, stored }, withCommand = true) {
    const words = stored && `It comes from stored steps, which take ${stored.takes} to compute.`;
    return [known && `${capital(known)}.`, stored && (withCommand ? copyable(`${words} Recompute them:`, stored.command) : words)];
  }

  function copyable(words, command) {
    const code = el("code", { className: "command" }, command);
    const copy = async ({ target }) => {
      getSelection().selectAllChildren(code); // which is all that a page read from disk may do
      await navigator.clipboard?.writeText(command).catch(() => {});
      target.textContent = navigator.clipboard ? "Copied" : "Selected";
    };
    return [words, " ", code, " ", el("button", { type: "button", onclick: copy }, "Copy")];
  }

  function aboutCode({ notebook, recorded, computed, functions, made }, key) {
    const to = (href, text) => el("a", { href, onclick: leave }, text);
    const called = functions.map(([name, href], i) => [i ? ", " : "", to(href, el("code", {}, name))]);
    const verb = made === "typed" ? "Set" : "Computed";
    const elsewhere = recorded && recorded.link !== computed?.link;
    return [
      [`${verb} in `, computed ? to(computed.link, `${notebook}, line ${computed.line}`) : notebook],
      called.length > 0 && ["With ", called],
      ["Recorded as ", el("code", {}, key), elsewhere ? [" on ", to(recorded.link, `line ${recorded.line}`)] : ""],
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
    const shut = el("button", { type: "button", className: "close", ariaLabel: "Close", onclick: () => returnTo(mark) });
    return [shut, ...lines(about(entry, key, part))];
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

  // Focus goes back to the mark, which must not then open its card again.
  function returnTo(mark) {
    mark.focus({ preventScroll: true });
    hide();
  }

  // Back is to return to this sentence.
  function leave() {
    history.replaceState({ mark: [...document.querySelectorAll(MARKS)].indexOf(shown) }, "");
    hide();
  }

  function soon(action, delay) {
    clearTimeout(pending);
    pending = setTimeout(action, delay);
  }

  function hideSoon() {
    soon(() => shown !== document.activeElement && !card.contains(document.activeElement) && hide(), 300);
  }

  for (const mark of document.querySelectorAll(MARKS)) {
    const { entry } = lookUp(mark);
    if (!entry) continue;
    const number = !("conclusion" in mark.dataset);
    if (!number) mark.dataset.state = entry.state;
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
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") card.contains(document.activeElement) ? returnTo(shown) : hide();
  });
  addEventListener("popstate", ({ state }) => {
    const mark = document.querySelectorAll(MARKS)[state?.mark];
    if (!mark) return;
    requestAnimationFrame(() => {
      mark.scrollIntoView({ block: "center" });
      returnTo(mark);
    });
  });
  addEventListener("scroll", place, { passive: true });
});
