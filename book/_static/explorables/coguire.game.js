// Step through a recorded game. Every position, ledger and sentence comes from the notebook: see
// checkedplay.coguire.studies.commentary.
Explorable.register("coguire.game", (root, data, ui) => {
  "use strict";
  const { names, frames } = data;
  const COLUMNS = 12;
  const ROWS = "ABCDEFGHI";
  const [WIDE, TALL, EDGE] = [28, 18, 14];

  const number = (value) => value.toLocaleString("en-GB").replace("-", "−");
  const across = (column) => EDGE + WIDE * (column + 0.5);
  const down = (row) => EDGE + TALL * (row + 0.5);
  const label = (x, y, kind, text) => ui.svg("text", { x, y, class: kind }, text);

  // kind is "chosen" for the tile just laid, or "held" for one in hand, which shows its name.
  function tile(symbol, { x = 0, y = 0, kind, name } = {}) {
    const [width, height] = [WIDE - 2, TALL - 2];
    const initial = { o: "", ".": "", "#": "×" }[symbol] ?? symbol;
    return ui.svg(
      "g",
      { "data-cell": symbol, class: kind },
      ui.svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 2 }),
      kind === "held" ? label(x, y, "small", name) : label(x, y, "initial", initial),
    );
  }

  function board({ board: symbols, hand = [], tile: laid, seat }) {
    const cells = [...symbols].map((symbol, index) => {
      const [column, row] = [index % COLUMNS, Math.floor(index / COLUMNS)];
      const name = `${column + 1}${ROWS[row]}`;
      const held = symbol === "." && hand.includes(name);
      const kind = name === laid ? "chosen" : held ? "held" : null;
      return { symbol, name, kind, x: across(column), y: down(row) };
    });
    const sizes = Object.entries(names)
      .map(([letter, name]) => [name, cells.filter(({ symbol }) => symbol === letter).length])
      .filter(([, size]) => size > 0)
      .map(([name, size]) => `${name} has ${size} tiles.`);
    const held = cells.filter(({ kind }) => kind === "held").map(({ name }) => name);
    const holding = held.length ? [`Seat ${seat} holds ${held.join(", ")}.`] : [];
    return ui.svg(
      "svg",
      {
        viewBox: `0 0 ${EDGE + WIDE * COLUMNS + 1} ${EDGE + TALL * ROWS.length + 1}`,
        role: "img",
        "aria-label": ["The board.", ...sizes, ...holding].join(" "),
      },
      Array.from({ length: COLUMNS }, (_, c) => label(across(c), EDGE / 2, "small", `${c + 1}`)),
      [...ROWS].map((name, r) => label(EDGE / 2, down(r), "small", name)),
      cells.map((cell) => tile(cell.symbol, cell)),
    );
  }

  // A column for every chain, whether or not it is on the board, so that nothing shifts.
  function holdings(frame) {
    const recorded = new Map(frame.chains.map(([letter, ...values]) => [letter, values]));
    const letters = Object.keys(names);
    const line = (index) => letters.map((letter) => recorded.get(letter)?.[index] || "–");
    const initials = letters.map((letter) => ui.el("abbr", { title: names[letter] }, letter));
    const seats = frame.cash.map((cash, seat) => [
      seat,
      ...line(seat + 1),
      number(cash),
      number(frame.worth[seat]),
    ]);
    const table = ui.table(
      ["Seat", ...initials, "Cash", "Worth"],
      [...seats, ["Price", ...line(0), "", ""]],
    );
    table.className = "holdings";
    table.tBodies[0].rows[frame.seat]?.classList.add("picked");
    return table;
  }

  // The ledger behind a purchase, or the final count.
  function sums({ ledger = [], mixes, count }) {
    const figures = ([first, ...rest]) => [first, ...rest.map(number)];
    if (count) {
      const rows = count.map((row, seat) => figures([seat, ...row]));
      return [ui.table(["Seat", "Cash", "+ Shares", "+ Bonuses", "= Worth"], rows)];
    }
    if (!ledger.length) return [];
    // Each term has the sign with which it counts for the buyer, so that a row adds up.
    const signed = (value) => `${value > 0 ? "+" : ""}${number(value || 0)}`;
    const rows = ledger.map(([shares, bonus, growth, cost, rival, value]) => [
      shares || "nothing",
      ...[bonus, growth, -cost, -rival, value].map(signed),
    ]);
    const table = ui.table([`Best of ${mixes}`, "Bonus", "Growth", "Cost", "Rival", "= Value"], rows);
    table.className = "ledger";
    table.tBodies[0].rows[0].classList.add("picked");
    return [table];
  }

  const [position, status, reasons] = [ui.el("div"), ui.status(), ui.el("div")];
  function show(index) {
    const frame = frames[index];
    position.replaceChildren(board(frame), holdings(frame));
    status.textContent = `${index ? `${index}. ` : ""}${frame.says}`;
    reasons.replaceChildren(...sums(frame));
  }

  const skips = {
    "Next purchase": (index) => frames[index].ledger?.length,
    "Next merger": (index) => frames[index].merger,
  };
  const stepper = ui.stepper(frames.length, show, { name: "Decision", skips });
  root.append(position, stepper, ui.el("div", { class: "account" }, status, reasons));
  ui.key(
    [
      ...Object.entries(names).map(([letter, name]) => [tile(letter), name]),
      [tile("o"), "in no chain"],
      [tile("#"), "discarded"],
      [tile(".", { kind: "held", name: "1A" }), "in the mover's hand"],
      [tile("o", { kind: "chosen" }), "just laid"],
      "Sums are in dollars. Worth is what a seat would have if the game ended now.",
      "The ledger ranks the mixes of shares that the buyer can afford. A row adds up to its value: " +
        "the gain in the buyer's own bonuses, the growth that its tiles can cause, the cost, and " +
        "the bonuses that the richest rival loses.",
    ],
    WIDE + 2,
  );
});
