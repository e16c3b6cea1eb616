# %% [markdown]
# # Mistakes: what does our copy overlook?
#
# The post *Why our Coguire player sometimes buys nothing* {cite}`coguire` names the next step for its *Acquire* program:
# find a game in which it goes wrong, and add the missing term without changing how it buys.
#
# We found two in [our copy](accounting.ipynb), `marginal`. Both concern mergers, in which one chain swallows another.
#
# 1. **It undervalues the cash that a merger pays.**
#    <span data-conclusion="coguire.relief-pays">With one more term for that, it finishes over <span data-given>\$2,000</span> ahead of its old self.</span>
# 2. **It parts with the swallowed chain's shares too soon.**
#    <span data-conclusion="coguire.keeping-pays">Keeping them early in the game puts it over <span data-given>\$1,000</span> ahead, at a table of three or four.</span>
#    The post gives no rule for this, so the fault may be ours alone.
#
# A player ends with about <span data-result="coguire.final-worth">\$35,000</span> at a table of four. {numref}`coguire.relief` shows both gains.

# %% tags=["parameters"]
games = {"marginal": 16000, "networks": 1400, "random": 8000}  # for each player and table
deals = {"marginal": 2000, "networks": 400}
search_games = 20
search_seed = 900  # the text describes the positions that this finds
early = 40  # tiles left in the bag
gift = 20000
scale = 1.0  # of every sample; the positions stay the same
seed = 2400
workers = 0
scheduler = ""

# %% tags=["hide-input"]
from functools import cache

from checkedplay.coguire import Dispose, Place, Survivor, bonuses, play_game, player, tournament
from checkedplay.coguire.players.liquidity import COMFORT
from checkedplay.coguire.players.mixed import Coached
from checkedplay.coguire.rules import drawing
from checkedplay.coguire.studies.mistakes import disputes, full_move, play_out
from checkedplay.coguire.studies.panel import LEARNED, TABLES, pooled
from checkedplay.coguire.studies.snapshots import Snapshot
from checkedplay.experiment import above, all_of, below
from checkedplay.plots import coguire as draw
from checkedplay.publish import Record, Table, store_batches, stored

store_batches()
record = Record("coguire")
where = {"workers": workers, "scheduler": scheduler}
KEEPER = f"marginal:keep_until={early}"


def scaled(count):
    return max(8, round(scale * count))


@cache
def challenge(new):
    return tournament([new, *["marginal"] * 3], games=scaled(games["marginal"]), seed=seed, **where)


def gain_from(rule, decisions, who, seats):
    """Everyone leaves some decisions to marginal's formula, but one player has the new rule."""

    def measure(name, seed):
        new, old = (Coached(player(name), player(each), decisions) for each in (rule, "marginal"))
        table = [new, *[old] * (seats - 1)]
        return tournament(table, games=scaled(games[who]), seed=seed, **where).advantage()

    return pooled(who, seed + 10 * seats, measure)


gain_from_the_term, gain_from_keeping = (
    {who: {at: gain_from(rule, decisions, who, TABLES[at]) for at in TABLES} for who in games}
    for rule, decisions in [("liquid", ("place", "survivor")), (KEEPER, ("dispose",))]
)
for who in games:
    for at, seats in TABLES.items():
        record.model(f"relief-{who}-{seats}", gain_from_the_term[who][at], "$,.0f")
        record.model(f"keeping-{who}-{seats}", gain_from_keeping[who][at], "$,.0f")
LARGER_TABLES = ("four players", "three players")
gain_from_merging_more = challenge("marginal:merging=1000").advantage()
gain_from_always_keeping = challenge("marginal:keep_until=1").advantage()
record.model("final-worth", challenge("liquid").worth[1].derived(lambda x: round(x, -3)), "$,.0f")
record.conclude(
    "relief-pays",
    all_of(above(gain_from_the_term["marginal"][at], 2000) for at in TABLES),
    control=("a plain liking for mergers, whomever they pay", above(gain_from_merging_more, 2000)),
    on=[f"relief-marginal-{seats}" for seats in TABLES.values()],
)
record.conclude(
    "keeping-pays",
    all_of(above(gain_from_keeping["marginal"][at], 1000) for at in LARGER_TABLES),
    control=("keeping them until the bag is empty", above(gain_from_always_keeping, 1000)),
    on=["keeping-marginal-4", "keeping-marginal-3"],
)
mended = {"Merging for cash": gain_from_the_term, "Keeping shares": gain_from_keeping}
record.figure(
    "relief",
    lambda table: draw.gains(
        {
            who: {f"{rule},\n{at}": gain for rule in rules for at, gain in rules[rule].items()}
            for who, rules in table.nested().items()
        },
        "Lead over the average rival",
    ),
    data=Table.of(
        {who: {rule: mended[rule][who] for rule in mended} for who in games},
        "Player",
        "New rule",
        "Table",
        "Lead over the average rival ($)",
    ),
    caption="How far each new rule puts a player ahead of rivals who keep the old one. Our copy of the "
    "program is called marginal. We also left the other decisions to self-taught networks, and to chance.",
    alt="Six rows, for the two rules at tables of four, three and two, with an interval for "
    "marginal, the networks and random players.",
)


# %% [markdown]
# ## The merger that it passed up
#
# We had our three [self-taught networks](../../book/manual/learning.md) go through the early moves in some games of `marginal`.
# {numref}`coguire.counterexample` shows where they thought that it laid its worst tile.


# %% tags=["hide-input"]
@stored
def costliest(decision, advised=None):
    """The game and step of the early move that the networks agree cost most."""
    found = disputes("marginal", LEARNED, games=search_games, seed=search_seed, decision=decision)
    kept = [
        each
        for each in found
        if each.game.view().table.in_bag >= early and advised in (None, each.advised)
    ]
    worst = max(kept, key=lambda dispute: dispute.loss)
    return worst.number, worst.step


def game_at(position):
    number, step = position
    return list(play_game(["marginal"] * 4, seed=search_seed, number=number).steps())[step][0]


@stored
def dispute_at(position):
    game = game_at(position)
    return Snapshot.of(game.view()), full_move(game, "marginal"), full_move(game, LEARNED[0])


@stored
def played_out(position, name, **sample):
    game = game_at(position)
    moves = full_move(game, LEARNED[0]), full_move(game, "marginal")
    return play_out(game, *moves, name, **sample)


def gain_at(position, who, **options):
    def measure(name, seed):
        return played_out(position, name, deals=scaled(deals[who]), seed=seed, **options, **where)

    return pooled(who, seed + 100, measure)


missed = costliest("place")
snapshot, its_move, their_move = dispute_at(missed)
view = snapshot.view()
held, price = view.shares["A"], view.prices["A"]
record.model("worst-seat", view.seat)
record.model("worst-cash", view.cash[view.seat], "$,d")
record.rule("merger-payout", bonuses(held, price)[view.seat] + held[view.seat] * price, "$,d")
record.figure(
    "counterexample",
    drawing.position(view),
    caption="Seat {worst-seat} is to lay a tile. Letters are chains, grey squares are loose tiles, "
    "and outlined squares are the tiles in its hand.",
    alt="A board with seven small chains. One tile in the hand would grow Imperial, and another "
    "would join American to Continental. No seat has much cash.",
)
gain_from_merging = {who: gain_at(missed, who) for who in deals}
gain_when_rich = gain_at(missed, "marginal", gift=gift)
for who in deals:
    record.model(f"merger-gain-{who}", gain_from_merging[who], "$,.0f")
record.model("gift", gift, "$,d")
record.model("rich-gain", gain_when_rich, "$,.0f")
record.conclude(
    "merger-better",
    all_of(
        [
            (its_move, their_move) == ((Place("12C"),), (Place("7A"), Survivor("C"))),
            *(above(gain_from_merging[who], 2000) for who in deals),
        ]
    ),
    control=("the same position, with {gift} more in every hand", above(gain_when_rich, 2000)),
    on=[f"merger-gain-{who}" for who in deals],
)

# %% [markdown]
# The player has <span data-result="coguire.worst-cash">\$100</span>. It could let Continental swallow American, and collect
# <span data-result="coguire.merger-payout">\$3,900</span> in bonus and sales. But that would lift the price of Continental, which only its rivals
# hold, so it grows Imperial.
#
# We played both moves to the end, on many deals of the unseen tiles.
# <span data-conclusion="coguire.merger-better">The merger, `7A`, beats its own choice, `12C`, whether it or the networks finish the game</span>: by
# <span data-result="coguire.merger-gain-marginal">\$21,793</span> and <span data-result="coguire.merger-gain-networks">\$14,192</span>. Hand everyone
# <span data-result="coguire.gift">\$20,000</span> first, so that nobody is short, and the gain for `marginal` becomes <span data-result="coguire.rich-gain">−\$1,208</span>.
#
# ## Which part of the new term does the work?
#
# Only cash buys shares, and until the end only a merger pays cash. So call a player *short* by whatever it lacks of
# <span data-result="coguire.comfort">\$4,000</span>. The new term adds four dollars to a tile's score for each dollar of our shortage that its merger makes good, less the same for the
# average rival. {numref}`coguire.parts` takes it apart.

# %% tags=["hide-input"]
PARTS = {  # each has the weight that did best on seed 5010
    "the whole term": "liquid",
    "our cash only": "marginal:relief=100,relief_theirs=0",
    "not asking\nwho is short": "marginal:relief=400,relief_blind=1",
    "a liking for\nany merger": "marginal:merging=1000",
    "rivals' cash only": "marginal:relief=100,relief_ours=0",
}
gain_of = {part: challenge(spec).advantage() for part, spec in PARTS.items()}
whole_term, our_cash_only, not_asking_who_is_short, _, rivals_cash_only = gain_of.values()
half_of_the_whole = whole_term.derived(lambda gain: gain / 2)
record.model("comfort", COMFORT, "$,d")
for key, gain in zip(("whole", "ours", "blind", "any", "theirs"), gain_of.values(), strict=True):
    record.model(f"part-{key}", gain, "$,.0f")
record.conclude(
    "own-cash-does-most",
    above(our_cash_only, half_of_the_whole),
    control=("counting only the rivals' cash", above(rivals_cash_only, half_of_the_whole)),
    on=["part-ours", "part-whole"],
)
record.conclude(
    "blind-does-most",
    above(not_asking_who_is_short, half_of_the_whole),
    control=("a plain liking for mergers", above(gain_from_merging_more, half_of_the_whole)),
    on=["part-blind", "part-whole"],
)
record.figure(
    "parts",
    lambda table: draw.gains({"marginal": table.nested()}, "Lead over the average rival"),
    data=Table.of(gain_of, "What the program counts", "Lead over the average rival ($)"),
    caption="Parts of the term, at a table of four. Each has the best weight that we tried.",
    alt="Five rows, for the whole term and four simpler ones, each with an interval for its gain.",
)

# %% [markdown]
# <span data-conclusion="coguire.own-cash-does-most">Counting only our own cash brings more than half of the gain</span>: <span data-result="coguire.part-ours">\$2,682</span> of
# <span data-result="coguire.part-whole">\$3,927</span>. <span data-conclusion="coguire.blind-does-most">So does counting everyone's without asking who is short</span>:
# <span data-result="coguire.part-blind">\$2,621</span>.
#
# ## The shares that it should have kept
#
# A swallowed chain's holders may sell, trade two shares for one of the survivor's, or keep them. Kept shares are worth nothing
# unless the chain is founded again, and `marginal` never keeps any ({numref}`coguire.disposal`).

# %% tags=["hide-input"]
parted = costliest("dispose", Dispose())
snapshot, its_move, their_move = dispute_at(parted)
view = snapshot.view()
record.model("holder-seat", view.seat)
record.model("early", early)
record.figure(
    "disposal",
    drawing.position(view),
    caption="American has just swallowed Continental, and seat {holder-seat} is to decide about "
    "its shares.",
    alt="A half-empty board with six chains. The seat on decision is the largest holder of "
    "Continental, which has left the board, and has a tile that would found a chain.",
)
gain_from_keeping_here = {who: gain_at(parted, who) for who in deals}
for who in deals:
    record.model(f"kept-gain-{who}", gain_from_keeping_here[who], "$,.0f")
record.conclude(
    "keeping-better",
    all_of(
        [
            its_move == (Dispose(sell=1, trade=3),) and view.effect("9D") == "founds",
            *(above(gain_from_keeping_here[who], 2000) for who in deals),
        ]
    ),
    on=[f"kept-gain-{who}" for who in deals],
)
record.conclude(
    "keeping-fails-for-two",
    all_of(below(gain_from_keeping[who]["two players"], -200) for who in deals),
    control=(
        "a table of three",
        all_of(below(gain_from_keeping[who]["three players"], -200) for who in deals),
    ),
    on=["keeping-marginal-2", "keeping-networks-2"],
)
record.conclude(
    "rules-travel",
    all_of(
        [
            *(above(gain_from_the_term["networks"][at], 1000) for at in TABLES),
            above(gain_from_keeping["networks"]["four players"], 1000),
        ]
    ),
    control=(
        "keeping, at a table of two",
        above(gain_from_keeping["networks"]["two players"], 1000),
    ),
    on=[*(f"relief-networks-{seats}" for seats in TABLES.values()), "keeping-networks-4"],
)
record.model("both-wins", challenge(f"{KEEPER},relief=400").wins[0], ".0%")

# %% [markdown]
# Here it trades six Continental and sells the seventh, with a tile in hand, `9D`, that could found the chain again.
# <span data-conclusion="coguire.keeping-better">Keeping all seven is better, whether it or the networks finish the game</span>: by
# <span data-result="coguire.kept-gain-marginal">\$18,096</span> and <span data-result="coguire.kept-gain-networks">\$5,790</span>.
#
# Our new rule keeps every such share while the bag holds <span data-result="coguire.early">40</span> tiles or more. It has a limit:
# <span data-conclusion="coguire.keeping-fails-for-two">with two players, it loses money for `marginal` and for the networks.</span>
#
# ## How sure is this?
#
# These are **Model** results, with <span data-given>95%</span> intervals. We chose both rules on other games than these. They do
# not depend on `marginal`'s other habits: <span data-conclusion="coguire.rules-travel">at a table of four each beats its old rule by over <span data-given>\$1,000</span> when the networks make the other
# decisions, and the cash term does so at every table.</span> That does not make them better than the networks' own choices. With both, `marginal` wins <span data-result="coguire.both-wins">36%</span> against three of its old self.
#
# The two positions are extremes, not typical. And the post gives only part of its formula, with no rule for parting with
# shares, so its own program may not share these faults.
