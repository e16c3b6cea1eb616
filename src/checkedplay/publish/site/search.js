// Search the index that search.py writes. Chapters come first, and a match in code alone last.
(() => {
  "use strict";
  const BEFORE = 70; // characters of an excerpt, before and after its first match
  const AFTER = 170;
  const SPELLINGS = ["our|or", "is|iz", "ys|yz", "tre|ter", "enc|ens", "ll|l"];

  // Drops case and accents letter by letter, so that a match has the same place in the original.
  const fold = (text) =>
    text.replace(/[^ -@[-~]/g, (letter) => letter.normalize("NFD").toLowerCase()[0]);

  // A short word matches only itself; a longer one, any word that begins with its stem. A long stem
  // may be spelt in the British or the American way, and be parted by spaces or hyphens.
  function stem(word) {
    if (word.length < 3) return `${word}(?![\\p{L}\\p{N}])`;
    const start = word.replace(/(?<=..)(?:ies|y)$|(?<=\p{L}{4})(?:ing|ed|es)$|(?<=\p{L}{2}[^s])s$/u, "");
    const end = /..(?:ies|y)$/.test(word) ? "(?:y|ie)" : "";
    if (start.length < 5) return start + end;
    const pieces = start.match(new RegExp(`${SPELLINGS.join("|")}|.`, "gu"));
    const spelt = (piece) => SPELLINGS.find((either) => either.split("|").includes(piece)) ?? piece;
    return pieces.map((piece) => `(?:${spelt(piece)})`).join(start.length > 5 ? "[ -]?" : "") + end;
  }

  const matcher = (source) => new RegExp(`(?<![\\p{L}\\p{N}])(?:${source})\\p{L}*`, "gu");
  const count = (pattern, text) => text.match(pattern)?.length ?? 0;

  function el(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function judge(page, { words, phrase }) {
    const sections = page.sections.map((section) => {
      const [heading, text] = [fold(section.heading), fold(section.text)];
      const found = words.filter((word) => count(word, `${heading} ${text}`)).length;
      const phrases = 5 * count(phrase, heading) + count(phrase, text);
      return { ...section, all: `${heading} ${text}`, found, phrases };
    });
    const [title, part] = [fold(sections[0].heading), fold(page.part)];
    const prose = [part, ...sections.map(({ all }) => all)].join(" ");
    const has = (text) => words.every((word) => count(word, text));
    if (!has(`${prose} ${fold(page.code)}`)) return [];
    const phrases = count(phrase, `${part} ${prose}`);
    const named = has(title) || has(part);
    const [best] = named
      ? sections
      : sections.toSorted((a, b) => b.found - a.found || b.phrases - a.phrases);
    const rank = [has(prose), page.chapter, has(title), named, named ? 0 : phrases, best.found];
    return [{ page, best, rank: named ? rank.slice(0, -1) : rank }];
  }

  const byRank = (a, b) => a.rank.map((mark, i) => b.rank[i] - mark).find(Boolean) ?? 0;

  function excerpt(text, { any, phrase }) {
    const first = [phrase, any].map((each) => fold(text).search(each)).find((at) => at >= 0) ?? 0;
    const start = first > BEFORE ? text.lastIndexOf(" ", first - BEFORE) + 1 : 0;
    const stop = text.indexOf(" ", first + AFTER);
    const shown = `${start ? "… " : ""}${stop < 0 ? text.slice(start) : `${text.slice(start, stop)} …`}`;
    const pieces = [];
    let done = 0;
    for (const { 0: word, index } of fold(shown).matchAll(any)) {
      pieces.push(shown.slice(done, index));
      done = index + word.length;
      pieces.push(el("strong", {}, shown.slice(index, done)));
    }
    return el("p", { className: "context" }, ...pieces, shown.slice(done));
  }

  function item({ page, best }, query) {
    const title = page.sections[0].heading;
    const whole = best.heading === title;
    const href = whole ? page.address : `${page.address}#${best.anchor}`;
    const link = el("a", { href }, whole ? title : `${title} › ${best.heading}`);
    return el("li", {}, link, page.part ? ` (${page.part})` : "", excerpt(best.text, query));
  }

  const asked = new URLSearchParams(location.search).get("q") ?? "";
  for (const box of document.querySelectorAll("input[name=q]")) box.value = asked;
  const stems = (fold(asked.normalize()).match(/[\p{L}\p{N}]+/gu) ?? []).map(stem);
  if (!stems.length) return;
  const query = {
    words: stems.map(matcher),
    any: matcher(stems.join("|")),
    phrase: matcher(stems.join("\\p{L}*[^\\p{L}\\p{N}]+")),
  };
  const hits = window.searchIndex.flatMap((page) => judge(page, query)).sort(byRank);
  const [status, list] = document.getElementById("search-results").children;
  status.textContent = `${hits.length || "No"} ${hits.length > 1 ? "pages match" : "page matches"}.`;
  list.append(...hits.map((hit) => item(hit, query)));
})();
