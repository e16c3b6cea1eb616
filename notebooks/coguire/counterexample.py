# %% [markdown]
# # Mergers: the term that the ledger leaves out
#
# Coguire is a version of the board game *Acquire*. You lay tiles that build hotel chains, and buy
# their shares. When a tile joins two chains, one swallows the other, whose holders are paid in cash.
#
# The post *Why our Coguire player sometimes buys nothing* {cite}`coguire` describes a program that
# prices every move in [a ledger](accounting.ipynb). Its author names the next step: find a completed
# counterexample in laying a tile, merging or selling up, and add the missing term without disturbing
# the way it buys. What is that term?
#
# <span data-conclusion="coguire.relief-pays">For our version of the program, one such term is **the cash that a merger pays**: with it,
# the program ends over <span data-given>\$2,000</span> a game ahead of its old self.</span>
# <span data-conclusion="coguire.merger-better">We show a position in which it passes up a merger, and the merger does better
# whichever of five programs finishes the game.</span>
# <span data-conclusion="coguire.buying-untouched">Its rule for buying stays as it was.</span> The term asks who is short of cash, but we have not shown how much of its gain needs that. All of this is a **Model**: the post's own program is private.

# %% tags=["parameters"]
coached_games = 1200
search_games = 20
search_seed = 900  # the text describes the position that this finds
deals = 80  # for a learned table; ten times as many for a faster one
gift = 20000
weights = [100, 200, 400, 800, 1600]
tuning_games = 2000
tuning_seed = 901
games = 3000
learned_games = 160
scale = 1.0  # of every sample; the position stays the same
seed = 1
workers = 0
scheduler = ""

# %% tags=["hide-input"]
from checkedplay.coguire import Place, Survivor, bonuses, play_game, player, tournament
from checkedplay.coguire.players.liquidity import COMFORT, relief
from checkedplay.coguire.players.mixed import Coached
from checkedplay.coguire.rules import drawing
from checkedplay.coguire.rules.layout import chain_number, tile_number
from checkedplay.coguire.studies.mistakes import disputes, missed_mergers, play_out, tile_move
from checkedplay.coguire.studies.panel import LEARNED, PANEL, average
from checkedplay.coguire.studies.snapshots import Snapshot
from checkedplay.experiment import above, all_of, below, largest
from checkedplay.plots.intervals import forest
from checkedplay.publish import Record, Table, show_source, store_batches, stored

store_batches()
record = Record("coguire")
where = {"workers": workers, "scheduler": scheduler}
TABLES = ("marginal", *PANEL)
run = {name: {"seed": seed + 100 * n, **where} for n, name in enumerate(TABLES)}
marginal = player("marginal")


def scaled(count):
    return max(8, round(scale * count))


@stored
def survey(games, seed):
    """The game and step of the costliest tile, and the share of all loss in missed mergers."""
    found = list(disputes("marginal", LEARNED, games=games, seed=seed))
    worst = max(found, key=lambda dispute: dispute.loss)
    return (worst.number, worst.step), missed_mergers(found, games=games, seed=seed)


def game_steps(number):
    return [game for game, _ in play_game([marginal] * 4, seed=search_seed, number=number).steps()]


def game_at(position):
    number, step = position
    return game_steps(number)[step]


@stored
def move_of(name, position):
    return tile_move(game_at(position), name)


@stored
def snapshot(position, moves=()):
    game = game_at(position)
    for move in moves:
        game.play(move)
    return Snapshot.of(game.view())


@stored
def scores(view):
    return {advice.move: advice.value for advice in marginal.advise(view)}


@stored
def gain_of(position, first, second, name, **sample):
    return play_out(game_at(position), first, second, name, **sample)


@stored
def purchases_valued_otherwise(name, number):
    """At how many of a game's purchases a player's ledger differs from that of marginal."""
    purchases = [game.view() for game in game_steps(number) if game.view().decision == "buy"]
    return sum(player(name).advise(turn) != marginal.advise(turn) for turn in purchases)


# %% [markdown]
# ## Which decisions cost the most?
#
# Our version of the post's program is called `marginal`. To find its faults we use a *panel* of
# [stronger players](bots.ipynb). One, `investor`, follows a longer formula that we tuned. The other
# three, called `learned`, are small neural networks that taught themselves in separate runs.
#
# We let each of them coach `marginal` in one kind of decision, and leave it the rest. It then plays
# three uncoached copies of itself. Its *lead* is its final wealth less that of its average rival
# ({numref}`coguire.coaching`).

# %% tags=["hide-input"]
KINDS = {
    "buying shares": (("buy",), coached_games // 10),
    "laying a tile": (("place",), coached_games),
    "selling up\nafter a merger": (("dispose",), coached_games),
    "naming a chain": (("found", "survivor", "next_defunct"), coached_games // 2),
}
coached = {
    coach: {
        kind: tournament(
            [Coached(marginal, player(coach), decisions), *[marginal] * 3],
            games=scaled(count),
            **run[coach],
        ).advantage()
        for kind, (decisions, count) in KINDS.items()
    }
    for coach in PANEL
}
by_kind = [average(coached[coach][kind] for coach in LEARNED) for kind in KINDS]
buying, laying, selling_up, naming = by_kind
for key, gain in zip(("buying", "laying", "selling", "naming"), by_kind, strict=True):
    record.model(f"coached-{key}", gain, "$,.0f")
record.conclude(
    "buying-costs-most",
    all_of(largest(gains["buying shares"], gains.values()) for gains in coached.values()),
    on=["coached-buying", "coached-laying"],
)
record.conclude(
    "tiles-cost-next",
    largest(laying, [selling_up, naming]),
    on=["coached-laying", "coached-selling", "coached-naming"],
)
record.figure(
    "coaching",
    lambda table: forest(table.nested(), "Lead of marginal when coached in one decision"),
    data=Table.of(coached, "Coach", "Decision", "Lead over the average rival ($)"),
    caption='<span data-conclusion="buying-costs-most">Every coach helps most with buying.</span> '
    "Naming a chain is choosing which to found, or which of two equals survives a merger.",
    alt="Four rows, one for each kind of decision, with an interval for each of four coaches.",
)

# %% [markdown]
# So the buying has room to improve too, but the author's plan leaves it alone.
# <span data-conclusion="coguire.tiles-cost-next">Of the other decisions, the learned coaches help most, on average, with laying a tile.</span>
# That help is worth a lead of <span data-result="coguire.coached-laying">\$5,243</span>.
#
# ## The counterexample
#
# We went through <span data-result="coguire.missed-mergers:count">20</span> completed games of `marginal`, and noted each tile where all three
# networks preferred one and the same other tile. Its *loss* is the least that any of them thinks it gave away.
# <span data-conclusion="coguire.mostly-mergers">Most of that loss is in mergers that it passed up</span>:
# <span data-result="coguire.missed-mergers">74%</span> of it. {numref}`coguire.counterexample` shows the position with the largest loss.

# %%
worst, _ = survey(search_games, search_seed)
view = snapshot(worst).view()
for name in ("marginal", LEARNED[0]):
    print(name, *map(view.spell, move_of(name, worst)), sep="\n  ")

# %% tags=["hide-input"]
grow, merge = (move_of(name, worst) for name in ("marginal", LEARNED[0]))
choice_of = {
    name: ", ".join(map(view.spell, move_of(name, worst))) for name in ("marginal", *LEARNED)
}
the_merger = ", ".join(map(view.spell, [Place("7A"), Survivor("Continental")]))
record.conclude(
    "networks-agree",
    all(choice_of[name] == the_merger for name in LEARNED),
    control=("marginal, in the same position", choice_of["marginal"] == the_merger),
)
_, missed = survey(scaled(search_games), search_seed)
record.model("missed-mergers", missed, ".0%")
record.conclude("mostly-mergers", above(missed, 1 / 2), on=["missed-mergers"])
record.model("worst-seat", view.seat)
record.model("worst-cash", view.cash[view.seat], "$,d")
record.figure(
    "counterexample",
    drawing.position(view),
    caption="Seat {worst-seat} is to lay a tile, and has {worst-cash}. Letters are chains, grey "
    "squares are loose tiles, and outlined squares are the tiles in its hand. The table gives "
    "each seat's shares.",
    alt="A board with seven small chains. One tile in the hand would grow Imperial, and another "
    "would join American to Continental. No seat has much cash.",
)

grown, choosing, merged = (snapshot(worst, moves).view() for moves in (grow[:1], merge[:1], merge))
grow_score, merge_score = scores(view)[grow[0]], scores(choosing)[merge[1]]
held, price = view.shares["A"], view.prices["A"]
paid = bonuses(held, price)
payouts = [bonus + shares * price for bonus, shares in zip(paid, held, strict=True)]
record.model("grow-score", grow_score, "$,d")
record.model("merge-score", merge_score, "$,d")
record.rule("merger-bonus", paid[view.seat], "$,d")
record.rule("merger-payout", payouts[view.seat], "$,d")
record.rule("survivor-before", view.prices["C"], "$,d")
record.rule("survivor-after", merged.prices["C"], "$,d")
record.conclude(
    "growth-on-its-face",
    grow == (Place("12C"),)
    and grown.prices["I"] > view.prices["I"]
    and view.shares["I"][view.seat] == max(view.shares["I"])
    and grown.cash == view.cash
    and view.cash[view.seat] < min(view.prices.values()),
    on=["worst-cash", "grow-score"],
)
record.conclude(
    "merger-on-its-face",
    merged.merger == ("A", "C") and view.shares["C"][view.seat] == 0 and merge_score < 0,
    on=["merge-score", "survivor-before", "survivor-after"],
)
record.conclude(
    "merger-refills",
    payouts[view.seat] > 2 * max(payouts[: view.seat] + payouts[view.seat + 1 :]),
    on=["merger-payout"],
)

# %% [markdown]
# **`marginal` lays `12C`.** <span data-conclusion="coguire.growth-on-its-face">That raises the price of Imperial, which it leads. But it
# pays no cash, and leaves the player unable to buy any share.</span> The tile scores
# <span data-result="coguire.grow-score">\$1,050</span>.
#
# <span data-conclusion="coguire.networks-agree">**All three networks lay `7A`**, and let Continental swallow American.</span> The mover is paid a bonus of
# <span data-result="coguire.merger-bonus">\$3,000</span> as American's largest holder. But Continental's price jumps from
# <span data-result="coguire.survivor-before">\$400</span> to <span data-result="coguire.survivor-after">\$800</span>, and
# <span data-conclusion="coguire.merger-on-its-face">only the rivals hold it. So `marginal` counts that merger as a loss</span>, and scores it
# <span data-result="coguire.merge-score">−\$3,000</span>.
#
# That score treats a dollar in the hand like a dollar of paper gain. Yet only cash buys shares, and
# until the game ends only a merger pays cash. {numref}`coguire.merger-cash` shows who gets it.

# %% tags=["hide-input"]
record.table(
    "merger-cash",
    ["Seat", "Cash now", "Bonus", "Shares sold"],
    [[seat, view.cash[seat], paid[seat], held[seat] * price] for seat in range(view.players)],
    formats=["", "$,d", "$,d", "$,d"],
    caption="What the merger pays, if everyone sells their American shares. "
    '<span data-conclusion="merger-refills">Seat {worst-seat} gets {merger-payout}, over twice as '
    "much as any rival.</span>",
)

# %% [markdown]
# Our **Hypothesis** is that such a merger pays twice: once in its bonus, and again in the bonuses that
# this cash goes on to buy.
#
# ## Playing it out
#
# So far that is the networks' opinion. To test it we deal out afresh the tiles that the mover cannot
# see, make each of the two moves, and finish both games. We do so many times, on other seeds than
# the one that found the position, with one player in all four seats: `marginal`, and then each of the panel
# ({numref}`coguire.played-out`).

# %%
dealt = {name: scaled(deals if name in LEARNED else 10 * deals) for name in TABLES}
gain_from_merging = {
    name: gain_of(worst, merge, grow, name, deals=dealt[name], **run[name]) for name in TABLES
}

# %% tags=["hide-input"]
gain_when_rich = {
    name: gain_of(worst, merge, grow, name, deals=dealt[name], gift=gift, **run[name])
    for name in ("marginal", "investor")
}
record.model("gift", gift, "$,d")
for name in gain_when_rich:
    record.model(f"merger-gain-{name}", gain_from_merging[name], "$,.0f")
    record.model(f"rich-gain-{name}", gain_when_rich[name], "$,.0f")
record.model("merger-gain-learned", average(gain_from_merging[name] for name in LEARNED), "$,.0f")
record.conclude(
    "merger-better",
    all_of(above(gain_from_merging[name], 0) for name in TABLES),
    control=(
        "the same position, with {gift} more in every hand",
        all_of(above(gain_when_rich[name], 0) for name in gain_when_rich),
    ),
    on=[f"merger-gain-{name}" for name in ("marginal", "investor", "learned")],
)
record.figure(
    "played-out",
    lambda table: forest({"": table.nested()}, "Final lead after merging, less that after growing"),
    data=Table.of(gain_from_merging, "Player in all four seats", "Gain from merging ($)"),
    caption='<span data-conclusion="merger-better">Whichever of these players finishes the game, '
    "the merger that marginal refused is the better move.</span>",
    alt="Five rows, one for each table, with an interval for what the merger adds to the final lead.",
)

# %% [markdown]
# Among the networks the merger adds <span data-result="coguire.merger-gain-learned">\$13,396</span> to the final lead, on average. When
# `marginal` itself plays on, it adds <span data-result="coguire.merger-gain-marginal">\$21,866</span>.
#
# Is cash really the reason? If so, the advantage should shrink when nobody is short. So we hand
# every seat <span data-result="coguire.gift">\$20,000</span>, and play the two moves out again with our two fast players.

# %% tags=["hide-input"]
half_the_gain = {name: gain.low / 2 for name, gain in gain_from_merging.items()}
record.conclude(
    "cash-is-why",
    all_of(below(gain_when_rich[name], half_the_gain[name]) for name in gain_when_rich),
    on=[f"{case}-gain-{name}" for name in gain_when_rich for case in ("merger", "rich")],
)

# %% [markdown]
# <span data-conclusion="coguire.cash-is-why">For both `marginal` and `investor`, more than half of the merger's advantage goes.</span>
# For `marginal` it is now <span data-result="coguire.rich-gain-marginal">−\$912</span>.
#
# ## The missing term
#
# Call a player *short* by whatever it lacks of <span data-result="coguire.comfort">\$4,000</span>. A merger's *relief* is the part of our
# shortage that it makes good, less the same for the average rival.

# %% tags=["hide-input"]
record.model("comfort", COMFORT, "$,d")
show_source(relief)

# %%
stored(relief)(view.table, tile_number("7A"), chain_number("Continental"))

# %% [markdown]
# That is the relief in our position, in dollars. A new player, `liquid`, adds a multiple of it to the
# score of each merger, and is otherwise `marginal`. It may have more to spend, but its ledger for buying is the same:
# <span data-conclusion="coguire.buying-untouched">all through the game that gave our position, the two put the same value on every purchase.</span>
#
# We chose the form of the term, and then its weight ({numref}`coguire.relief-weights`), on other seeds than
# those that measure it below.
# <span data-conclusion="coguire.relief-weight">Of the weights that we tried, `liquid` has the one that did best</span>:
# <span data-result="coguire.relief-multiple">4</span> times the relief.
# <span data-conclusion="coguire.liquid-merges">With it, `liquid` makes the networks' move.</span>

# %% tags=["hide-input"]
tuning = {
    weight: tournament(
        [f"marginal:relief={weight}", *[marginal] * 3],
        games=scaled(tuning_games),
        seed=tuning_seed,
        **where,
    ).advantage()
    for weight in weights
}
best_weight = max(tuning, key=lambda weight: tuning[weight].value)
record.model("relief-multiple", player("liquid").relief / 100, "g")
record.conclude("relief-weight", best_weight == player("liquid").relief, on=["relief-multiple"])
record.conclude("liquid-merges", move_of("liquid", worst) == merge)
ledgers_changed = {
    name: purchases_valued_otherwise(name, worst[0]) for name in ("liquid", "credited")
}
record.conclude(
    "buying-untouched",
    ledgers_changed["liquid"] == 0,
    control=("credited, which counts a share's cost otherwise", ledgers_changed["credited"] == 0),
)
record.table(
    "relief-weights",
    ["Weight", "Lead", "Margin"],
    [[weight / 100, gain.value, gain.margin] for weight, gain in tuning.items()],
    formats=["g", "$,.0f", "$,.0f"],
    caption="The lead over three of marginal in the tuning games, with its {=95%} margin.",
)

# %% [markdown]
# ## What the term is worth
#
# On fresh seeds, `liquid` and `marginal` share a table with two of another player, in every seating
# ({numref}`coguire.relief`).

# %%
faced = {
    name: tournament(
        ["liquid", name, "marginal", name],
        games=scaled(learned_games if name in LEARNED else games),
        **run[name],
    )
    for name in TABLES
}

# %% tags=["hide-input"]
relief_gain = {name: result.advantage(over=[2]) for name, result in faced.items()}
among_learned = average(relief_gain[name] for name in LEARNED)
for name in ("marginal", "investor"):
    record.model(f"relief-gain-{name}", relief_gain[name], "$,.0f")
    record.model(f"liquid-wins-{name}", faced[name].wins[0], ".0%")
record.model("relief-gain-learned", among_learned, "$,.0f")
gain_from_the_new_term = relief_gain["marginal"]
gain_from_heavier_bonuses, credited_gain = (
    tournament([new, *[old] * 3], games=scaled(games // 3), **run["marginal"]).advantage(over=[2])
    for new, old in [("marginal:defunct=400", marginal), ("credited:relief=400", "credited")]
)
record.model("heavier-bonus-gain", gain_from_heavier_bonuses, "$,.0f")
record.model("relief-gain-credited", credited_gain, "$,.0f")
record.conclude(
    "relief-pays",
    above(gain_from_the_new_term, 2000),
    control=(
        "no new term, but a merger's bonuses counted four times over",
        above(gain_from_heavier_bonuses, 2000),
    ),
    on=["relief-gain-marginal"],
)
record.conclude(
    "relief-travels",
    all_of([above(relief_gain["investor"], 0), above(among_learned, 0)]),
    on=["relief-gain-investor", "relief-gain-learned"],
)
record.conclude(
    "liquid-still-weak",
    all_of(below(faced[name].wins[0], 1 / 5) for name in PANEL),
    on=["liquid-wins-investor"],
)
record.figure(
    "relief",
    lambda table: forest({"": table.nested()}, "Final wealth of liquid, less that of marginal"),
    data=Table.of(relief_gain, "Player in the other two seats", "Gain from the term ($)"),
    caption='<span data-conclusion="relief-travels">The term also pays against investor, and on '
    "average against the learned players</span>, although it was tuned against neither.",
    alt="Five rows, one for each kind of opponent, with an interval for what the new term gains.",
)

# %% [markdown]
# Among copies of `marginal` the term is worth <span data-result="coguire.relief-gain-marginal">\$3,587</span> a game. `liquid` wins
# <span data-result="coguire.liquid-wins-marginal">29%</span> of those games, where a fair share is a quarter. Against the networks the
# term is worth <span data-result="coguire.relief-gain-learned">\$2,361</span>.
#
# Two more checks are made in the same way. Would it do as well just to count a merger's bonuses four times
# over, whoever is short? And does the term suit `credited`, our [other reading](accounting.ipynb) of the post's ledger?

# %% tags=["hide-input"]
record.conclude(
    "relief-beats-bonus",
    below(gain_from_heavier_bonuses, gain_from_the_new_term),
    on=["heavier-bonus-gain", "relief-gain-marginal"],
)
record.conclude("relief-either-reading", above(credited_gain, 0), on=["relief-gain-credited"])

# %% [markdown]
# <span data-conclusion="coguire.relief-beats-bonus">The heavier bonus gains less than the new term does.</span> It is worth <span data-result="coguire.heavier-bonus-gain">\$709</span>.
# And <span data-conclusion="coguire.relief-either-reading">the new term pays under the other reading too</span>, by <span data-result="coguire.relief-gain-credited">\$4,196</span>.
#
# ## What this does not show
#
# One term does not make a strong player:
# <span data-conclusion="coguire.liquid-still-weak">against any of the panel, `liquid` wins less than one game in five.</span> The position is
# the worst that we found, not a typical one, and we compared only two of its moves. The networks
# give no reasons, so "cash" is our reading of their move. A term that counted a merger's cash for everyone, short or not, might gain much of the same.
# Other terms may be missing too, as in selling up.
# And the post does not give its whole formula, so its own program may not share this fault.
