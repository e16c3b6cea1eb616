// What every explorable figure shares: its place and data, controls that work by keyboard and touch,
// and a position that is kept in the page's address. A script calls
// Explorable.register(key, (root, data, ui) => {...}).
window.Explorable = (() => {
  "use strict";

  const WORD = 250; // milliseconds that Play allows for reading each word
  const FAST = 400; // milliseconds for a frame when nobody is reading
  const SETTLE = 200; // browsers refuse an address that changes as often as a dragged slider

  // Attributes named "on..." are listeners. Children are nodes, arrays of them, or plain text.
  function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes ?? {})) {
      if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
      else if (value !== false && value != null) node.setAttribute(name, value);
    }
    node.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
    return node;
  }

  const el = (tag, attributes, ...children) =>
    fill(document.createElement(tag), attributes, children);

  const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

  // A line of controls that wraps on a narrow screen.
  const row = (...controls) => el("div", { class: "controls" }, controls);

  // A paragraph that a screen reader announces when its textContent changes.
  const status = () => el("p", { class: "status", role: "status" });

  // To switch one off, set its ariaDisabled: a button that is `disabled` drops the focus.
  function button(label, onPress) {
    const onclick = () => node.ariaDisabled !== "true" && onPress();
    const node = el("button", { type: "button", onclick }, label);
    return node;
  }

  // Makes a shape in a drawing behave as a button.
  function pressable(node, name, onPress) {
    const onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onPress();
    };
    const attributes = { role: "button", tabindex: 0, "aria-label": name };
    return fill(node, { ...attributes, onclick: onPress, onkeydown }, []);
  }

  // The first cell of each row is its heading.
  function table(header, rows) {
    const head = el(
      "tr",
      {},
      header.map((cell) => el("th", { scope: "col" }, cell)),
    );
    const body = rows.map(([first, ...rest]) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, first),
        rest.map((cell) => el("td", {}, cell)),
      ),
    );
    return el("table", {}, el("thead", {}, head), el("tbody", {}, body));
  }

  // After Back, a browser would refill a control without telling the script. The address does that.
  const field = (tag, attributes, ...children) =>
    el(tag, { autocomplete: "off", ...attributes }, children);

  // Each labelled control returns an element whose .input is the control itself.
  const labelled = (attributes, input, ...children) =>
    Object.assign(el("label", attributes, children), { input });

  const checksum = (text) =>
    [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 1679609, 0).toString(36);

  // One explorable's part of the address: KEY.NAME=VALUE for each value that is not as it started,
  // and KEY.data, a checksum by which a link into data that has since changed is known.
  function addressOf(key, edition, tell) {
    const parts = new Map();
    let timer = null;

    const inAddress = () =>
      [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith(`${key}.`));

    function onScreen() {
      const moved = [...parts].filter(([, { get, start }]) => get() !== start);
      const values = moved.map(([name, { get }]) => [name, get()]);
      return values.length ? [...values, [`${key}.data`, edition]] : [];
    }

    function write(hash = location.hash) {
      clearTimeout(timer);
      const url = new URL(location.href);
      for (const [name] of inAddress()) url.searchParams.delete(name);
      for (const [name, value] of onScreen()) url.searchParams.set(name, value);
      url.hash = hash;
      if (url.href !== location.href) history.replaceState(history.state, "", url);
    }

    const setAll = (values) =>
      [...parts].every(([name, { get, set, start }]) => {
        const value = values.get(name) ?? start;
        return value === get() || set(value);
      });

    function read() {
      if (String(inAddress()) === String(onScreen())) return;
      const values = new Map(inAddress());
      const known = ([name, value]) =>
        parts.has(name) || (name === `${key}.data` && value === edition);
      if (![...values].every(known) || !setAll(values)) {
        setAll(new Map());
        tell("That link is damaged or out of date, so this is the start.");
      }
      write();
    }

    // Keeps a value in the address. get() gives it as text; set(text) shows it and returns true, or
    // returns false if the text is no good. Values are set in the order in which they were
    // remembered. Returns the function to call after each change.
    function remember(name, get, set) {
      parts.set(`${key}.${name.toLowerCase().replaceAll(" ", "-")}`, { get, set, start: get() });
      return () => {
        tell("");
        clearTimeout(timer);
        timer = setTimeout(() => write(), SETTLE);
      };
    }

    return { read, write, remember };
  }

  // The controls whose values are kept in the address.
  function controlsFor(root, remember, tell) {
    // Calls onChange(number). label.set(number) moves it without doing so. With `most`, a box beside
    // it takes any whole number up to that, and the slider stretches to match, but never as it is dragged.
    function slider(
      name,
      { min = 0, max, most, step = 1, value = min, format = String },
      onChange,
    ) {
      const input = field("input", { type: "range", min, max, step, value, "aria-label": name });
      const shown = most
        ? field("input", { type: "number", min, max: most, value, "aria-label": `${name}, typed` })
        : el("span", { class: "reading", "aria-hidden": "true" });
      const label = el("div", { class: "slider" }, el("span", {}, name), input, shown);

      function set(number, dragged) {
        if (most && !dragged) input.max = Math.max(max, number);
        input.value = number;
        if (!most) shown.textContent = format(input.valueAsNumber);
        else if (shown.valueAsNumber !== number) shown.value = number;
        changed();
      }
      function take(text, dragged) {
        const probe = el("input", {
          type: "number",
          min,
          max: most ?? input.max,
          step,
          required: "",
        });
        probe.value = text.match(/^-?\d+(\.\d+)?$/)?.[0] ?? "";
        if (!probe.validity.valid) return false;
        set(probe.valueAsNumber, dragged);
        onChange(probe.valueAsNumber);
        return true;
      }

      const changed = remember(name, () => input.value, take);
      input.addEventListener("input", () => take(input.value, true));
      shown.addEventListener("input", () => take(shown.value));
      shown.addEventListener("change", () => {
        if (take(shown.value)) return;
        set(input.valueAsNumber);
        tell(`Type a whole number from ${min} to ${most}.`);
      });
      set(value);
      return Object.assign(label, { input, set });
    }

    // options is a list of [value, text]. Calls onChange(value), with the value as a string.
    function choice(name, options, onChange, start = options[0][0]) {
      const items = options.map(([value, text]) => el("option", { value }, text));
      const input = field(
        "select",
        { "aria-label": name, onchange: () => take(input.value) },
        items,
      );
      function take(text) {
        if (!items.some(({ value, disabled }) => value === text && !disabled)) return false;
        input.value = text;
        changed();
        onChange(text);
        return true;
      }
      input.value = start;
      const changed = remember(name, () => input.value, take);
      return labelled({}, input, name, input);
    }

    function checkbox(name, onChange) {
      const input = field("input", { type: "checkbox", onchange: () => take(get()) });
      const get = () => (input.checked ? "on" : "off");
      function take(text) {
        if (text !== "on" && text !== "off") return false;
        input.checked = text === "on";
        changed();
        onChange(input.checked);
        return true;
      }
      const changed = remember(name, get, take);
      return labelled({}, input, input, name);
    }

    // Back, Play, Next and a slider over the frames 0 to count - 1. Calls onStep(index), once at the
    // start too. Play waits for the status to be read. `skips` maps the label of a further button to
    // a test of the frames that it stops at. stepper.reset(count) starts again with other frames.
    function stepper(count, onStep, { name = "Step", skips = {} } = {}) {
      let timer = null;
      const position = slider(name, { max: count - 1 }, jump);
      const now = () => position.input.valueAsNumber;
      const last = () => Number(position.input.max);
      const back = button("Back", () => jump(now() - 1));
      const play = button("Play", () => (timer ? pause() : run(now() < last() ? now() + 1 : 0)));
      const next = button("Next", () => jump(now() + 1));
      const fast = field("input", { type: "checkbox", onchange: () => timer && run(now() + 1) });

      function show(index) {
        position.set(index);
        back.ariaDisabled = now() === 0;
        next.ariaDisabled = now() === last();
        onStep(now());
      }
      function pause() {
        clearTimeout(timer);
        timer = null;
        play.textContent = "Play";
      }
      function jump(index) {
        pause();
        show(index);
      }
      function run(index) {
        jump(index);
        if (index === last()) return;
        const words = root.querySelector(".status")?.textContent.split(" ").length ?? 0;
        timer = setTimeout(() => run(index + 1), FAST + (fast.checked ? 0 : WORD * words));
        play.textContent = "Pause";
      }
      function skipTo(wanted) {
        const stops = [...Array(last() + 1).keys()].filter((index) => wanted(index));
        jump(stops.find((index) => index > now()) ?? stops[0] ?? now());
      }

      const more = Object.entries(skips).map(([label, wanted]) =>
        button(label, () => skipTo(wanted)),
      );
      const controls = row(back, play, next, more, position, labelled({}, fast, fast, "Fast"));
      controls.reset = (frames) => {
        position.input.max = frames - 1;
        jump(0);
      };
      show(0);
      return controls;
    }

    return { slider, choice, checkbox, stepper };
  }

  // A button and the key that it unfolds. Each entry is [mark, meaning], or a paragraph of text. A
  // mark is shapes about the origin, which are shown in a square of the given side.
  function foldedKey(entries, side) {
    const viewBox = `${-side / 2} ${-side / 2} ${side} ${side}`;
    const item = (entry) =>
      Array.isArray(entry)
        ? el("li", {}, svg("svg", { viewBox, "aria-hidden": "true" }, entry[0]), entry[1])
        : el("li", { class: "words" }, entry);
    const list = el("ul", { class: "key" }, entries.map(item));
    const toggle = button("Key", () => unfold(list.hidden));
    function unfold(open) {
      list.hidden = !open;
      toggle.ariaExpanded = open;
    }
    unfold(matchMedia("(min-width: 600px) and (min-height: 640px)").matches);
    return [toggle, list];
  }

  const ui = { el, svg, row, status, button, pressable, table };

  function register(key, draw) {
    const frame = document.querySelector(`[data-explorable="${key}"]`);
    const source = frame.querySelector("script").textContent;
    const root = el("div", { class: "parts" });
    const note = el("span", { class: "notice", "aria-live": "polite" });
    const tell = (text) => (note.textContent = text);
    const address = addressOf(key, checksum(source), tell);

    async function copyLink() {
      address.write(`explorable-${key}`);
      try {
        await navigator.clipboard.writeText(location.href);
        tell("Copied a link to this position.");
      } catch {
        tell("The link to this position is in the address bar.");
      }
    }

    const footer = row(note, button("Copy link", copyLink));
    function addKey(entries, side) {
      const [toggle, list] = foldedKey(entries, side);
      footer.prepend(toggle);
      footer.after(list);
    }

    frame.append(root, footer);
    const { remember } = address;
    draw(root, JSON.parse(source), {
      ...ui,
      ...controlsFor(root, remember, tell),
      remember,
      key: addKey,
    });
    address.read();
    addEventListener("popstate", address.read);
    addEventListener("pageshow", ({ persisted }) => persisted && setTimeout(address.read));
    frame.addEventListener("focusout", () => address.write()); // the reader may be about to leave
    // A browser brings only the control into view, and a reader needs to see what it does.
    root.addEventListener("focusin", ({ target }) => {
      if (!target.matches(":focus-visible")) return;
      for (const part of [root, target]) part.scrollIntoView({ block: "nearest" });
    });
    // The style sheet keeps the theme's "Back to top" away while an explorable is in sight.
    const watch = (changes) => frame.classList.toggle("in-sight", changes.at(-1).isIntersecting);
    new IntersectionObserver(watch).observe(frame);
    frame.hidden = false;
  }

  return { register, ui };
})();
