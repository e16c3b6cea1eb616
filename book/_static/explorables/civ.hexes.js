// A machine on the hexes of each game, above its plain tape. Every frame was recorded by the
// library, so this script knows no rule: it only replays changes to the map.
Explorable.register("civ.hexes", (root, data, ui) => {
  "use strict";

  const WIDTH = 360;
  const HEX = 34; // from one flat side to the other
  const ROW = (HEX * Math.sqrt(3)) / 2;
  const CORNERS = [0, 1, 2, 3, 4, 5]
    .map((corner) => (Math.PI * (2 * corner + 1)) / 6)
    .map((angle) => [Math.cos(angle), Math.sin(angle)].map((x) => (x * HEX) / Math.sqrt(3)))
    .join(" ");
  const TRACK = "M-14 0h28";
  const LOOKS = {
    Road: { fill: "pale-orange", path: TRACK },
    Railroad: { fill: "pale-blue", path: `${TRACK}M-8 -6v12M0 -6v12M8 -6v12` },
    "pillaged Road": { fill: "pale-red", path: `${TRACK}M-7 -7l14 14M-7 7l14 -14` },
    Terrascape: { fill: "pale-green", letter: "T", counted: true },
    Monastery: { fill: "pale-purple", letter: "M", counted: true },
    Farm: { fill: "pale-green", letter: "F" },
    city: { fill: "grid", letter: "C" },
  };
  const STRIP = 15; // the most hexes across the page; a longer tape goes on below
  const colour = (name) => `var(--cp-${name})`;
  const across = (q, r) => q + r / 2;
  const label = (text, attributes) =>
    ui.svg(
      "text",
      { "text-anchor": "middle", "dominant-baseline": "central", ...attributes },
      text,
    );

  const CITIZENS = {
    mark: { r: 8, fill: colour("ink") },
    state: { r: 4, fill: colour("ink") },
    spare: { r: 3.5, fill: "none", stroke: colour("muted"), "stroke-width": 1.6 },
  };
  const UNITS = {
    Worker: () =>
      ui.svg("polygon", {
        points: CORNERS,
        fill: "none",
        stroke: colour("blue"),
        "stroke-width": 3.5,
      }),
    Rover: () => ui.svg("path", { d: "M0-17l6 10h-12z", fill: colour("red") }),
  };

  function citizenOn(ground, r) {
    if (r === data.rows.tape) return "mark";
    return LOOKS[ground]?.counted ? "state" : "spare";
  }

  function hex(ground, citizen) {
    const {
      fill = citizen === "mark" ? "pale-orange" : "paper",
      path,
      letter,
    } = LOOKS[ground] ?? {};
    return [
      ui.svg("polygon", { points: CORNERS, fill: colour(fill), stroke: colour("grid") }),
      path && ui.svg("path", { d: path, stroke: colour("ink"), "stroke-width": 2.2 }),
      letter && label(letter, { "font-size": 16 }),
      citizen && ui.svg("circle", { cy: letter ? 12 : 0, ...CITIZENS[citizen] }),
    ];
  }

  // The hexes of some rows that lie from `west` up to `west + count`, and the units on them.
  function band(name, map, rows, { west, count }, units) {
    const inside = (q, r) => west <= across(q, r) && across(q, r) < west + count;
    const at = (q, r, facts, shapes) => {
      const [x, y] = [(across(q, r) - west + 0.6) * HEX, (r - rows[0]) * ROW + 0.65 * HEX];
      return ui.svg("g", { transform: `translate(${x} ${y})`, ...facts }, shapes);
    };
    const hexes = rows.flatMap((r) =>
      Array.from({ length: count }, (_, i) => {
        const q = Math.ceil(west - r / 2) + i;
        const { ground, worked } = map.get(`${q},${r}`) ?? {};
        const citizen = worked ? citizenOn(ground, r) : null;
        const facts = { "data-hex": `${q},${r}`, "data-ground": ground, "data-citizen": citizen };
        return at(q, r, facts, hex(ground, citizen));
      }),
    );
    const pieces = units
      .filter(([, q, r]) => inside(q, r))
      .map(([unit, q, r]) => at(q, r, { "data-unit": unit, "data-at": [q, r] }, UNITS[unit]()));
    const viewBox = `0 0 ${(count + 0.7) * HEX} ${(rows.length - 1) * ROW + 1.3 * HEX}`;
    return ui.svg("svg", { viewBox, role: "img", "aria-label": name }, hexes, pieces);
  }

  // Stretches of equal length that between them hold all that the run ever puts on some rows.
  function stretches(run, rows, walked) {
    const used = run.changes.flat().filter(([, r]) => rows.includes(r));
    const places = [...used.map(([q, r]) => across(q, r)), ...walked];
    const first = Math.floor(Math.min(...places));
    const length = Math.floor(Math.max(...places)) - first + 1;
    const strips = Math.ceil(length / STRIP);
    const count = strips > 1 ? STRIP : Math.max(length, 12);
    const west = first - Math.floor((strips * count - length) / 2);
    return Array.from({ length: strips }, (_, strip) => ({ west: west + strip * count, count }));
  }

  function plainTape(machine, step) {
    const symbols = [...machine.tape[step]];
    const side = Math.min(28, (WIDTH - 4) / symbols.length);
    const x = (cell) => WIDTH / 2 + (cell - (symbols.length - 1) / 2) * side;
    const box = (cell, attributes) =>
      ui.svg("rect", { x: x(cell) - side / 2, y: 16, width: side, height: 22, ...attributes });
    const head = machine.head[step];
    return ui.svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} 40`, role: "img", "aria-label": `Plain tape: ${symbols.join(" ")}` },
      symbols.map((symbol, cell) => [
        box(cell, { fill: colour(symbol === "0" ? "paper" : "panel"), stroke: colour("grid") }),
        label(symbol, { x: x(cell), y: 27, "font-size": 15, "data-cell": cell }),
      ]),
      box(head, { fill: "none", stroke: colour("blue"), "stroke-width": 3 }),
      label(machine.state[step], { x: x(head), y: 7, "font-size": 14, "font-weight": 700 }),
    );
  }

  function mapAfter(run, step) {
    const changes = run.changes.slice(0, step + 1).flat();
    return new Map(changes.map(([q, r, ground, worked]) => [`${q},${r}`, { ground, worked }]));
  }

  // What the player saw before a step and so did, and at the end why it stops.
  function account(run, step) {
    const line = (index) => run.lines[run.line[index]];
    const sight = (index) => `${game.gauge} ${line(index).gauge} and ${line(index).mark}`;
    const sentences = [`${machine.name} in ${game.title}: step ${step}, turn ${run.turn[step]}.`];
    if (step) {
      const founded = run.changes[step].some(([, , ground]) => ground === "city");
      const orders = [
        ...(founded ? ["found a city to lengthen the tape"] : []),
        ...line(step - 1).orders,
      ];
      sentences.push(`For ${sight(step - 1)}, the sheet said: ${orders.join("; ")}.`);
    } else {
      sentences.push(`The player sees ${sight(0)}, and looks that up on the sheet.`);
    }
    if (!line(step).orders.length) {
      const marks = machine.tape[step].replaceAll("0", "").length;
      sentences.push(`It has no line for ${sight(step)}, so we stop with ${marks} marks.`);
    }
    return sentences.join(" ");
  }

  let machine = data.machines[0];
  let game = data.games.find(({ id }) => id === "be");
  let wanted = game; // it comes back with the next machine that it can hold
  let now = 0;
  const picture = ui.el("div");
  const status = ui.status();
  const heading = (text) => ui.el("div", { class: "civ-heading" }, text);

  function show(step) {
    now = step;
    const run = machine.games[game.id];
    const { tape, state } = data.rows;
    const [tapeRows, stateRows] = [
      [tape - 1, tape, tape + 1],
      [state, state + 1],
    ];
    const map = mapAfter(run, step);
    const unit = (name, look, r) => (run.units[name] ? [[look, run.units[name][step], r]] : []);
    const head = [...unit("Worker", "Worker", tape), ...unit("Rover", "Rover", tape)];
    const strips = stretches(
      run,
      tapeRows,
      run.units.Worker.map((q) => across(q, tape)),
    );
    const home = { west: across(0, state), count: strips[0].count };
    const obeyed = step && machine.state[step - 1] + machine.tape[step - 1][machine.head[step - 1]];
    picture.replaceChildren(
      heading(strips.length > 1 ? "The tape, which goes on in a second strip" : "The tape"),
      ...strips.map((strip) => band("Tape hexes", map, tapeRows, strip, head)),
      heading(`The state: ${game.gauge} ${run.lines[run.line[step]].gauge}`),
      band("State hexes", map, stateRows, home, unit("state Worker", "Worker", state)),
      heading(`The plain machine${step ? `, after ${obeyed} → ${machine.rules[obeyed]}` : ""}`),
      plainTape(machine, step),
    );
    status.textContent = account(run, step);
  }

  function chooseMachine(name) {
    machine = data.machines.find((each) => each.name === name);
    for (const option of games.input.options) option.disabled = !(option.value in machine.games);
    game = [wanted, ...data.games].find(({ id }) => id in machine.games);
    games.input.value = game.id;
    stepper.reset(machine.tape.length);
    if (game !== wanted) {
      status.prepend(
        `${wanted.title} has too few symbols for this machine, so the game is now ${game.title}. `,
      );
    }
  }

  function chooseGame(chosen) {
    game = wanted = data.games.find(({ id }) => id === chosen);
    show(now);
  }

  const machines = ui.choice(
    "Machine",
    data.machines.map(({ name }) => [name, name]),
    chooseMachine,
  );
  const games = ui.choice(
    "Game",
    data.games.map(({ id, title }) => [id, title]),
    chooseGame,
    game.id,
  );
  const stepper = ui.stepper(machine.tape.length, show);
  root.append(ui.row(machines, games), picture, stepper, status);
  ui.key(
    [
      ...Object.entries(UNITS).map(([name, shape]) => [[hex(), shape()], name]),
      ...Object.keys(LOOKS).map((ground) => [hex(ground), ground]),
      [hex(null, "mark"), "citizen on the tape: a mark"],
      [hex(null, "spare"), "spare citizen"],
      [hex("Monastery", "state"), "citizen who counts for the state"],
    ],
    1.3 * HEX,
  );
});
