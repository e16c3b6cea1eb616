// Step through a recorded game. No rule is repeated here: each step has the squares that changed,
// the scores after it and its commentary. See checkedplay.tigris.board.studies.commentary.
Explorable.register("tigris.board-game", (root, data, ui) => {
  "use strict";
  const { el, svg } = ui;
  const { colours, tiles, leaders, steps } = data;
  const SHAPES = [
    "M0-5 5 4H-5Z",
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "M0-5.5 5.5 0 0 5.5-5.5 0Z",
    "M-4-4H4V4H-4Z",
  ];
  const STAR = "M0-6 1.6-2 5.7-1.9 2.5.8 3.5 4.9 0 2.6-3.5 4.9-2.5.8-5.7-1.9-1.6-2Z";
  const CELL = 22;
  const MARGIN = 16;
  const width = data.map[0].length;
  const height = data.map.length;

  const paint = (name) => `var(--cp-${name})`;
  const edge = (colour) => paint(colour === 3 ? "ink" : colours[colour]);
  const pale = (colour) => paint(colour === 3 ? "grid" : `pale-${colours[colour]}`);
  const columnName = (x) => String.fromCharCode(97 + x);
  const squareName = (square) => columnName(square % width) + (Math.floor(square / width) + 1);
  const centre = (index) => MARGIN + CELL * (index + 0.5);

  const on = (square, attributes, ...shapes) => {
    const transform = `translate(${centre(square % width)} ${centre(Math.floor(square / width))})`;
    return svg("g", { transform, ...attributes }, shapes);
  };
  const box = (side, look) =>
    svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, ...look });
  const label = (text, look) =>
    svg("text", { "text-anchor": "middle", dy: "0.35em", "font-size": 12, ...look }, text);
  const glyph = (colour, transform) =>
    svg("path", {
      d: SHAPES[colour],
      fill: paint(colours[colour]),
      stroke: edge(colour),
      transform,
    });

  function piece(word) {
    const [first, second] = [Number(word[1]), Number(word[2])];
    switch (word[0]) {
      case "t":
        return [box(CELL - 3, { fill: pale(first), stroke: edge(first) }), glyph(first)];
      case "l":
        return [
          svg("circle", { r: CELL / 2 - 0.5, fill: paint(colours[second]), stroke: paint("ink") }),
          label(leaders[second][0].toUpperCase() + first, {
            fill: paint(second === 3 ? "white" : "paper"),
            "font-weight": 700,
          }),
        ];
      case "m":
        return [
          box(CELL - 3, {
            width: 2 * CELL - 3,
            height: 2 * CELL - 3,
            fill: paint("pale-orange"),
            stroke: paint("orange"),
          }),
          glyph(first, `translate(2 ${CELL / 2}) scale(1.4)`),
          glyph(second, `translate(${CELL - 2} ${CELL / 2}) scale(1.4)`),
        ];
      case "x":
        return svg("path", { d: "M-6-6 6 6M-6 6 6-6", stroke: paint("purple"), "stroke-width": 4 });
      default:
        return [];
    }
  }

  const frame = (colour, look) =>
    box(CELL, { fill: "none", stroke: paint(colour), "stroke-width": 2.5, ...look });
  const treasure = (transform) => svg("path", { d: STAR, fill: paint("orange"), transform });
  const river = () => box(CELL, { fill: paint("pale-teal") });
  const MARKS = {
    changed: () => frame("orange"),
    joint: () => frame("ink", { "stroke-width": 2, "stroke-dasharray": "4 2" }),
    attacker: () => frame("ink", { "stroke-width": 3 }),
    defender: () =>
      frame("purple", {
        "stroke-width": 3.5,
        "stroke-dasharray": "0 5.5",
        "stroke-linecap": "round",
      }),
  };

  const drawSquare = ([square, word]) =>
    on(
      square,
      { "data-square": square, "data-piece": word },
      piece(word),
      word.includes("*") && treasure("translate(5.5 -5.5)"),
      word.includes("j") && MARKS.joint(),
    );

  const ground = [...data.map.join("")].map((letter, square) =>
    on(square, {}, letter === "~" ? river() : box(CELL - 1, { fill: paint("panel") })),
  );
  const muted = { fill: paint("muted") };
  const rulers = [
    [...data.map[0]].map((_, x) => label(columnName(x), { x: centre(x), y: MARGIN / 2, ...muted })),
    data.map.map((_, y) => label(y + 1, { x: MARGIN / 2, y: centre(y), ...muted })),
  ];
  const pieces = svg("g");
  const viewBox = `0 0 ${MARGIN + CELL * width + 2} ${MARGIN + CELL * height + 2}`;
  const board = svg("svg", { viewBox, role: "img" }, ground, rulers, pieces);
  const status = ui.status();
  const scores = el("div");

  // The two sides of a conflict, or else whatever the move changed.
  function marked(index) {
    const { sides, squares } = steps[index];
    if (sides) return { attacker: sides[0], defender: sides[1] };
    return index ? { changed: squares.map(([square]) => square) } : {};
  }

  function show(index) {
    const step = steps[index];
    const squares = new Map(steps.slice(0, index + 1).flatMap((past) => past.squares));
    const occupied = [...squares].filter(([, word]) => word).sort(([a], [b]) => a - b);
    const marks = Object.entries(marked(index)).filter(([, places]) => places.length);
    pieces.replaceChildren(
      ...occupied.map(drawSquare),
      ...marks.flatMap(([mark, places]) =>
        places.map((square) =>
          on(square, { "data-mark": mark, "data-square": square }, MARKS[mark]()),
        ),
      ),
    );
    const listed = marks.map(([mark, places]) => `${mark}: ${places.map(squareName).join(", ")}`);
    board.setAttribute("aria-label", ["The board", ...listed].join("; "));
    const ending = index === steps.length - 1 ? ` ${data.ending}` : "";
    status.textContent = `${index ? `Move ${index}. ` : ""}${step.says}${ending}`;
    scores.replaceChildren(
      ui.table(
        [
          "Seat",
          ...colours,
          el("span", { role: "img", "aria-label": "treasures" }, "★"),
          "floor",
          "w",
        ],
        step.scores.map((row, seat) => [seat, ...row]),
      ),
    );
  }

  const outbreak = (index) => steps[index].sides && !steps[index].move.startsWith("commit");
  const stepper = ui.stepper(steps.length, show, {
    name: "Move",
    skips: { "Next conflict": outbreak },
  });
  root.append(board, scores, stepper, status);
  ui.key(
    [
      ...tiles.map((name, colour) => [piece(`t${colour}`), name]),
      ...leaders.map((name, colour) => [piece(`l0${colour}`), `Seat 0's ${name}`]),
      [
        svg("g", { transform: `scale(0.5) translate(${-CELL / 2} ${-CELL / 2})` }, piece("m01")),
        "monument",
      ],
      [treasure("scale(1.4)"), "treasure"],
      [piece("x"), "catastrophe"],
      [river(), "river"],
      [MARKS.changed(), "just changed"],
      [MARKS.joint(), "joining tile"],
      [MARKS.attacker(), "attacker and supporters"],
      [MARKS.defender(), "defender and supporters"],
      "The floor is the lowest sphere once the treasures (★) are placed, and w counts the spheres at it.",
    ],
    CELL + 4,
  );
});
