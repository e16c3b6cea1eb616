"""The compiled engine against a second implementation of the rules, decision by decision.

There are no outside records of games to replay. The referee below stands in for them: it was
written from the rules alone, in sets and dictionaries, and takes only the deal from the engine.
"""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import numba
import pytest

from checkedplay.tigris.board import Game, play_game
from checkedplay.tigris.board.rules.legal import allowed
from checkedplay.tigris.board.rules.moves import ACTIONS
from checkedplay.tigris.board.rules.notation import spell

MAP = """
....~~~~~.T.~...
.C..~.......~..C
...~~T......~~..
~~~~.........~~~
.............T~~
..............~.
~~~~....T...~~~.
.C.~~~~.....~...
......~~~~~~~.C.
.....T..........
..........T.....
"""
TERRAIN = {(x, y): mark for y, row in enumerate(MAP.split()) for x, mark in enumerate(row)}
BESIDE = {
    (x, y): {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & TERRAIN.keys() for x, y in TERRAIN
}
COLOURS = ("red", "blue", "green", "black")


class Referee:
    """The base game. `play` yields (player, legal choices) and is sent the choice made.

    A square is (x, y) and a leader is (owner, colour). Tiles are drawn from the end of the bag.
    """

    def __init__(self, hands, bag):
        self.hands = list(hands)
        self.bag = list(bag)
        self.active = 0
        self.treasures = {square for square, mark in TERRAIN.items() if mark in "CT"}
        self.tiles = dict.fromkeys(self.treasures, "red")  # face up only
        self.turned = set()
        self.dead = set()
        self.leaders = {}  # square: leader
        self.monuments = {}  # pair of colours: top left square
        self.catastrophes = [2 for _ in self.hands]
        self.points = [Counter() for _ in self.hands]  # by colour, and "treasure"
        self.over = False
        self.seen = Counter()

    def clockwise(self):
        return [(self.active + step) % len(self.hands) for step in range(len(self.hands))]

    def region(self, start, without=None):
        found, edge = {start}, [start]
        while edge:
            for square in BESIDE[edge.pop()] - found - {without}:
                if square in self.tiles or square in self.turned or square in self.leaders:
                    found.add(square)
                    edge.append(square)
        return found

    def kingdoms(self, without=None):
        found = []
        for square in self.leaders.keys() - {without}:
            if not any(square in kingdom for kingdom in found):
                found.append(self.region(square, without))
        return found

    def kingdoms_touched(self, without=None):
        """For each square, how many kingdoms lie beside it."""
        borders = (set().union(*map(BESIDE.get, kingdom)) for kingdom in self.kingdoms(without))
        return Counter(square for border in borders for square in border)

    def rulers(self, region, colour):
        """Where each player's leader of this colour stands in the region."""
        return {o: at for at, (o, c) in self.leaders.items() if c == colour and at in region}

    def showing(self, colour, squares):
        return {square for square in squares if self.tiles.get(square) == colour}

    def home(self, colour):
        return self.rulers(TERRAIN, colour).get(self.active)

    def actions(self):
        hand = +self.hands[self.active]
        empty = TERRAIN.keys() - self.tiles.keys() - self.leaders.keys() - self.turned - self.dead
        land = {square for square in empty if TERRAIN[square] != "~"}
        sites = land & set().union(*map(BESIDE.get, self.showing("red", self.tiles)))
        touched = self.kingdoms_touched()
        legal = {("pass",)}
        for colour in COLOURS:
            lifted = self.home(colour)
            near = self.kingdoms_touched(lifted) if lifted else touched
            legal |= {("leader", colour, square) for square in sites if near[square] <= 1}
            if lifted:
                legal.add(("withdraw", colour))
        for colour in hand:
            ground = empty - land if colour == "blue" else land
            legal |= {("tile", colour, square) for square in ground if touched[square] <= 2}
        if self.catastrophes[self.active]:
            legal |= {("catastrophe", at) for at in (empty | self.tiles.keys()) - self.treasures}
        discards = product(*(range(hand[colour] + 1) for colour in COLOURS))
        return legal | {("swap", counts) for counts in discards if any(counts)}

    def play(self):
        while not self.over:
            for _ in range(2):
                kind, *details = yield self.active, self.actions()
                self.seen[kind] += 1
                if kind == "pass":
                    break
                yield from self.act(kind, details)
                if self.over:
                    return
                yield from self.collect_treasures()
            self.end_turn()

    def act(self, kind, details):
        match kind, *details:
            case "leader", colour, square:
                yield from self.place_leader(colour, square)
            case "withdraw", colour:
                del self.leaders[self.home(colour)]
            case "tile", colour, square:
                yield from self.place_tile(colour, square)
            case "catastrophe", square:
                self.catastrophes[self.active] -= 1
                self.dead.add(square)
                self.remove({square})
            case "swap", counts:
                self.hands[self.active].subtract(dict(zip(COLOURS, counts, strict=True)))
                self.draw(self.active, sum(counts), "swap")

    def draw(self, player, count, occasion):
        if count > len(self.bag):
            self.over = True
            self.seen[f"bag short in a {occasion}"] += 1
        self.hands[player].update(self.bag.pop() for _ in range(min(count, len(self.bag))))

    def remove(self, squares):
        """Take these face-up tiles away, and any leader who is left without a temple."""
        for square in squares:
            self.tiles.pop(square, None)
        for square in list(self.leaders):
            if not self.showing("red", BESIDE[square]):
                del self.leaders[square]
                self.seen["stranded leader"] += 1

    def place_leader(self, colour, square):
        self.leaders.pop(self.home(colour), None)
        self.leaders[square] = (self.active, colour)
        rivals = self.rulers(self.region(square), colour)
        if len(rivals) == 2:
            temples = {owner: self.showing("red", BESIDE[at]) for owner, at in rivals.items()}
            winner, loser = yield from self.fight("revolt", "red", temples)
            del self.leaders[rivals[loser]]
            self.points[winner]["red"] += 1

    def fight(self, kind, colour, support):
        """Let both sides add tiles to their support on the board; return (winner, loser)."""
        attacker, defender = (player for player in self.clockwise() if player in support)
        total = {}
        for player in attacker, defender:
            hand = self.hands[player]
            _, added = yield player, {("commit", count) for count in range(hand[colour] + 1)}
            hand[colour] -= added
            total[player] = len(support[player]) + added
        margin = total[attacker] - total[defender]
        self.seen[f"{kind} {'won' if margin > 0 else 'lost' if margin else 'tied'}"] += 1
        self.seen["war between others"] += attacker != self.active
        return (attacker, defender) if margin > 0 else (defender, attacker)

    def place_tile(self, colour, square):
        touched = [kingdom for kingdom in self.kingdoms() if kingdom & BESIDE[square]]
        self.hands[self.active][colour] -= 1
        self.tiles[square] = colour
        if len(touched) == 1:
            for owner in self.rulers(touched[0], colour) or self.rulers(touched[0], "black"):
                self.points[owner][colour] += 1
        elif len(touched) == 2:
            while quarrels := self.quarrels(square):
                _, chosen = yield self.active, {("war", quarrel) for quarrel in quarrels}
                yield from self.war(chosen, square)
                self.seen["choice of wars"] += len(quarrels) > 1
                self.seen["war called off"] += len(self.quarrels(square)) < len(quarrels) - 1
        yield from self.offer_monument(colour, square)

    def quarrels(self, joint):
        joined = self.region(joint)
        return [colour for colour in COLOURS if len(self.rulers(joined, colour)) == 2]

    def war(self, colour, joint):
        rivals = self.rulers(self.region(joint), colour)
        support = {o: self.showing(colour, self.region(at, joint)) for o, at in rivals.items()}
        winner, loser = yield from self.fight("war", colour, support)
        del self.leaders[rivals[loser]]
        lost = support[loser]
        if colour == "red":
            guarded = {square for square in lost if BESIDE[square] & self.leaders.keys()}
            self.seen["temple spared by a leader"] += bool(guarded - self.treasures)
            self.seen["temple spared by a treasure"] += bool(lost & self.treasures - guarded)
            lost = lost - guarded - self.treasures
        self.remove(lost)
        self.points[winner][colour] += 1 + len(lost)

    def offer_monument(self, colour, square):
        x, y = square
        blocks = {
            at: set(product((at[0], at[0] + 1), (at[1], at[1] + 1)))
            for at in product((x - 1, x), (y - 1, y))
        }
        whole = [at for at, block in blocks.items() if self.showing(colour, block) == block]
        unused = set(combinations(COLOURS, 2)) - self.monuments.keys()
        offers = {("monument", pair, at) for pair in unused for at in whole if colour in pair}
        if offers:
            _, *details = yield self.active, offers | {("pass",)}
            self.seen["monument built" if details else "monument declined"] += 1
            self.seen["choice of blocks"] += len(whole) > 1
            if details:
                pair, at = details
                self.monuments[pair] = at
                self.turned |= blocks[at]
                self.remove(blocks[at])

    def collect_treasures(self):
        for kingdom in self.kingdoms():
            for owner in self.rulers(kingdom, "green"):
                while len(held := kingdom & self.treasures) > 1:
                    corners = {square for square in held if TERRAIN[square] == "C"}
                    _, taken = yield owner, {("treasure", square) for square in corners or held}
                    self.treasures.remove(taken)
                    self.points[owner]["treasure"] += 1
                    self.seen["corner treasure first"] += set() < corners < held
                    self.seen["treasure in another's turn"] += owner != self.active

    def end_turn(self):
        for pair, at in self.monuments.items():
            for colour in pair:
                if self.active in self.rulers(self.region(at), colour):
                    self.points[self.active][colour] += 1
                    self.seen["monument income"] += 1
        for player in self.clockwise():
            if not self.over:
                self.draw(player, 6 - self.hands[player].total(), "refill")
        if len(self.treasures) <= 2:
            self.over = True
            self.seen["two treasures left"] += 1
        self.active = self.clockwise()[1]

    def totals(self, player):
        """The best sorted totals, found by trying every way to assign the treasures."""
        points = self.points[player]
        ways = combinations_with_replacement(COLOURS, points["treasure"])
        return max(sorted(points[c] + way.count(c) for c in COLOURS) for way in ways)

    def places(self):
        totals = [self.totals(player) for player in range(len(self.hands))]
        return [1 + sum(other > own for other in totals) for own in totals]


def read(move):
    """Turn one of the engine's moves into one of the referee's choices."""
    kind, *words = move.split()
    if kind == "swap":
        return kind, tuple(map(words.count, COLOURS))
    if kind == "commit":
        return kind, int(words[0])
    parts = [w if w in COLOURS else (ord(w[0]) - ord("a"), int(w[1:]) - 1) for w in words]
    return (kind, tuple(parts[:2]), parts[2]) if kind == "monument" else (kind, *parts)


TASTE = {"tile": 40, "leader": 16, "swap": 2, "monument": 3}
SPELT = {action: (read(spell(action)), spell(action)) for action in ACTIONS.tolist()}


@numba.njit
def allowed_actions(state):
    return [action for action in ACTIONS if allowed(state, action)]


def legal_moves(game):
    """The engine's moves, by choice. Its long loop over the actions is compiled here for speed."""
    if game.phase == "act":
        return dict(map(SPELT.get, allowed_actions(game._state)))
    return {read(move): move for move in game.legal_moves()}


def xy(square):
    return square % 16, square // 16


def bag_of(game):
    return [COLOURS[tile] for tile in game._state.bag[: game._state.bag_size]]


def by_colour(counts):
    return Counter(dict(zip(COLOURS, counts, strict=True)))


def compare(game, referee):
    now = game.position
    assert {xy(at): COLOURS[c] for at, c in now.tiles.items()} == referee.tiles
    assert {xy(at): (o, COLOURS[c]) for at, (o, c) in now.leaders.items()} == referee.leaders
    built = {tuple(COLOURS[c] for c in pair): xy(at) for at, pair in now.monuments.items()}
    assert built == referee.monuments
    assert set(map(xy, now.treasures)) == referee.treasures
    assert set(map(xy, now.catastrophes)) == referee.dead
    assert list(map(by_colour, now.hands)) == referee.hands
    assert bag_of(game) == referee.bag
    scores = zip(now.points, now.treasures_taken, strict=True)
    assert [by_colour(p) + Counter(treasure=t) for p, t in scores] == referee.points
    assert game.over == referee.over


def lockstep(players, number, choose):
    """Play one game in the engine and before the referee, and count what happened in it."""
    game = Game(players, number=number)
    referee = Referee(map(by_colour, game.position.hands), bag_of(game))
    decisions, choice = referee.play(), None
    while not game.over:
        player, choices = decisions.send(choice)
        compare(game, referee)
        moves = legal_moves(game)
        assert (game.mover, moves.keys()) == (player, choices)
        choice = choose(referee, choices)
        game.play(moves[choice])
    with pytest.raises(StopIteration):
        decisions.send(choice)
    compare(game, referee)
    assert list(map(sorted, game.portfolios)) == list(map(referee.totals, range(players)))
    assert game.places == referee.places()
    return referee.seen


def brawl(players, number):
    """Play at random, with a taste for tiles that build blocks and link kingdoms."""
    dice = random.Random(number)

    def choose(referee, choices):
        kinds = sorted({choice[0] for choice in choices})
        kind = dice.choice([kind for kind in kinds for _ in range(TASTE.get(kind, 1))])
        options = sorted(choice for choice in choices if choice[0] == kind)
        if kind != "tile":
            return dice.choice(options)
        touched = referee.kingdoms_touched()
        pull = [3 * touched[at] + len(referee.showing(c, BESIDE[at])) for _, c, at in options]
        return dice.choices(options, [4**n for n in pull])[0]

    return lockstep(players, number, choose)


def replay(names, number):
    moves = (read(step.move) for step in play_game(names, number=number, budget=2).steps)
    return lockstep(len(names), number, lambda *_: next(moves))


@pytest.mark.slow
def test_the_engine_agrees_in_games_where_everything_happens():
    seen = brawl(2, 1002) + brawl(3, 1048) + brawl(4, 1064) + brawl(3, 1000)
    assert seen.keys() == {
        *("tile", "leader", "withdraw", "catastrophe", "swap", "pass", "stranded leader"),
        *("revolt won", "revolt tied", "revolt lost", "war won", "war tied", "war lost"),
        *("choice of wars", "war called off", "war between others"),
        *("temple spared by a leader", "temple spared by a treasure"),
        *("monument built", "monument declined", "choice of blocks", "monument income"),
        *("corner treasure first", "treasure in another's turn"),
        *("two treasures left", "bag short in a refill", "bag short in a swap"),
    }


@pytest.mark.slow
@pytest.mark.parametrize("names", [["balanced", "search"], ["balanced", "greedy", "random"]])
def test_the_engine_agrees_in_its_own_players_games(names):
    assert replay(names, 0)["tile"] > 0
