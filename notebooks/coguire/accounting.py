# %% [markdown]
# # The ledger: why would a good player buy nothing?
#
# Coguire is a version of the board game *Acquire* that programs play. You lay tiles that build and
# merge hotel chains, and buy up to three shares a turn. Why ever buy none?
#
# Because a chain's bonuses go by *rank* among its holders.
# <span data-conclusion="coguire.uneven-shares">One share can add several times its price to your bonus, and another nothing at all.</span>
# {numref}`coguire.jumps` shows the steps.
#
# The point comes from "the post": *Why our Coguire player sometimes buys nothing*, by Richard {cite}`coguire`.
# Its program prices every possible purchase in a *ledger*, which we rebuild here.

# %% tags=["parameters"]
rivals = [6, 3, 0]  # their shares
share_price = 600
story_seed = 3
games = 40000
scale = 1.0  # of every sample
seed = 2100
workers = 0
scheduler = ""

# %% tags=["hide-input"]
from itertools import product
from math import comb

from checkedplay.coguire import Bot, Buy, Game, Place, bonuses, ledger, play_game, player, price
from checkedplay.coguire.rules import drawing
from checkedplay.coguire.studies import proofs
from checkedplay.coguire.studies.census import census
from checkedplay.coguire.studies.commentary import commentary
from checkedplay.coguire.studies.snapshots import Snapshot
from checkedplay.experiment import above
from checkedplay.plots import coguire as draw
from checkedplay.publish import Record, Table, store_batches, stored

store_batches()
record = Record("coguire")
ledger = stored(ledger)


@stored
def choice(name, view):
    return player(name)(view)


ours = range(min(max(rivals) + 5, 26 - sum(rivals)))
changes = stored(proofs.one_more_share)(share_price)
record.rule("holdings-tried", changes.holdings)
record.rule("largest-jump", changes.own_gain, "$,d")
record.rule("jump-price", share_price, "$,d")
record.rule("jump-rivals", ", ".join(map(str, rivals)))
paying = stored(proofs.paying_shares)(share_price)
record.conclude(
    "catch-or-pass",
    all(
        our_holding in rival_holdings or our_holding - 1 in rival_holdings
        for rival_holdings in paying
        for our_holding in paying[rival_holdings]
    ),
    on=["holdings-tried"],
)
bonus_from_the_best_share, three_times_its_price = changes.own_gain, 3 * share_price
bonus_from_a_spare_share = bonuses([14, 1], share_price)[0] - bonuses([13, 1], share_price)[0]
both_bonuses = bonuses([1, 0], share_price)[0]
proportional_bonus_from_the_best, proportional_bonus_from_a_spare_share = (
    round(both_bonuses * ((held + 1) / (held + 2) - held / (held + 1))) for held in (0, 13)
)
record.conclude(
    "uneven-shares",
    bonus_from_the_best_share >= three_times_its_price and bonus_from_a_spare_share == 0,
    control=(
        "the same bonuses, split in proportion to the shares held",
        proportional_bonus_from_the_best >= three_times_its_price
        and proportional_bonus_from_a_spare_share == 0,
    ),
    on=["largest-jump", "jump-price"],
)
record.figure(
    "jumps",
    lambda table: draw.bonus_steps(table["Our bonus ($)"], table["Price of a share ($)"][0]),
    data=Table(
        ["Our holding (shares)", "Our bonus ($)", "Price of a share ($)"],
        [[held, bonuses([held, *rivals], share_price)[0], share_price] for held in ours],
    ),
    caption='<span data-conclusion="coguire.catch-or-pass">A share adds to our bonus only if it catches or passes somebody.</span> '
    "The rivals hold {jump-rivals} and a share costs {jump-price}.",
    alt="Above, our bonus against the shares that we hold. Below, bars of what each share added, "
    "with a dashed line at the price of a share.",
)

# %% [markdown]
# A chain pays when a larger one swallows it, or when the game ends: ten times the share price to its
# largest holder, and five times to the next. A sole holder takes both. Players who tie split the money,
# rounded up to the next <span data-given>\$100</span>. Buying never moves a price; only growth does.

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
sizes_that_raise_a_price = {
    tuple(n for n in range(3, 109) if price(c, n) > price(c, n - 1)) for c in "LTAFWCI"
}
premiums = {price(c, n) - price("L", n) for c in "LTAFWCI" for n in range(2, 109)}
record.support(
    "prices",
    "Share prices",
    "Prices go by brackets of 6–10, 11–20, 21–30, 31–40 and 41 or more tiles, and the tiers add "
    "$0, $100 or $200.",
    "The price card of Acquire has just these brackets and tiers.",
    holds={sizes[3:] for sizes in sizes_that_raise_a_price} == {(6, 11, 21, 31, 41)}
    and premiums == {0, 100, 200},
    reading="Coguire's engine is not public. Ours is written from that card.",
)
record.support(
    "bonuses",
    "Shareholder bonuses",
    "The bonuses are 10 and 5 times the price; ties split them and round up to $100, so one share "
    "can make a payout jump.",
    "So the rules of Acquire say. At {jump-price} a share, one share can add {largest-jump} to "
    "our bonus in a chain that a rival holds.",
    holds=bonuses([2, 1], 300) == [3000, 1500]
    and bonuses([2, 2], 300) == [2300, 2300]
    and changes.own_gain > share_price,
    reading="Coguire's engine is not public. Ours is written from those rules.",
)
certain = stored(proofs.shares_for_a_certain_majority)()
record.rule("certain-majority", certain)
record.clarify(
    "eleventh-share",
    "The eleventh share",
    "A share that changes a standing can be valuable, and a redundant eleventh may not be.",
    "It may well add nothing today. But a chain has {=25} shares, and the least holding that makes "
    "a sole majority certain is {certain-majority}.",
    holds=bonuses([11, 1], 600) == bonuses([10, 1], 600) and certain > 11,
)

# %% [markdown]
# ## A lead of thirteen to one
#
# An older version of the post's program kept buying its favourite chain. Once it led Imperial by
# <span data-given>13</span> shares to <span data-given>1</span>, and still spent its last <span data-given>\$1,800</span> on three more. We have made up
# a board around those facts ({numref}`coguire.overbought`).

# %% tags=["hide-input"]
overbought = Game.from_position(
    ["", ".II......o", ".II", "", ".....TTT", "", "..o......AA", "", ".....o"],
    hand=["4B", "9E", "1E", "12A", "8I", "7B"],
    shares={"I": [13, 1, 0, 0], "T": [2, 0, 3, 1], "A": [0, 0, 2, 4]},
    cash=[1800, 5500, 4600, 4700],
    decision="buy",
).view()
record.figure(
    "overbought",
    drawing.position(overbought),
    caption="Seat {=0} is about to buy. Letters are chains, grey squares are loose tiles, and "
    "outlined squares are the tiles in its hand.",
    alt="A board with three small chains: Imperial, Tower and American. Below it a table shows "
    "that seat {=0} holds {=13} Imperial shares against {=1}, and trails by one share in Tower.",
)

# %% [markdown]
# The post's remedy is to price each *mix* of up to three shares, buying nothing among them:
#
# **value = bonus + growth − cost − rival**
#
# *Bonus* is the change in our bonuses if they were paid now, and *rival* the change in the richest
# rival's. *Growth* is the rise in price that tiles in our hand can give the new shares.
#
# The post does not say whether a share is credited with its own worth. Our copy of its program,
# `marginal`, counts the whole price as a *cost*. Under the other reading, `credited`, buying costs nothing.

# %% tags=["hide-input"]
lines = ledger(overbought)
by_mix = {line.shares: line for line in lines}
record.rule("overbought-mixes", len(lines))
record.rule("overbuy-bonus", by_mix["III"].bonus, "$,d")
record.model("overbuy-value", by_mix["III"].value, "$,d")
record.model("overbought-best", lines[0].value, "$,d")
(size,) = (n for n in range(2, 109) if 3 * price("Imperial", n) == 1800)
record.rule("overbuy-size", size)
record.table(
    "overbought-ledger",
    ["Buy", "Gain", "Cost", "Value"],
    [
        [line.shares or "nothing", line.bonus + line.growth - line.rival, line.cost, line.value]
        for line in [*lines[:3], by_mix[""], by_mix["III"]]
    ],
    formats=["", "$,d", "$,d", "$,d"],
    caption="Five of the {overbought-mixes} mixes that seat {=0} can afford. Each letter is a share.",
)
the_old_choice = choice("overbuyer", overbought)
record.conclude(
    "overbuy-last",
    the_old_choice == Buy("I", "I", "I") and lines[-1].shares == "III" and lines[0].bonus > 0,
    on=["overbuy-value", "overbought-best"],
)
bonuses_at_13, bonuses_at_16 = (
    [bonuses([held, 1, *others], price("I", size)) for others in product([0, 1], repeat=2)]
    for held in (13, 16)
)
record.confirm(
    "overbuy",
    "The purchase at thirteen to one",
    "At a lead of 13 to 1, three more Imperial shares cost $1,800 and changed no bonus.",
    "That price means a chain of {overbuy-size} tiles. Three more shares change its bonus by "
    "{overbuy-bonus}.",
    holds=bonuses_at_16 == bonuses_at_13,
    reading="The game is private, but the statement follows from its figures and the rules.",
)
settled = Game.from_position(
    ["", ".II", ".II", "", ".....TTT"],
    hand=["4B"],
    shares={"I": [13, 1, 0, 0], "T": [0, 0, 7, 5]},
    decision="buy",
).view()
record.conclude("nothing-best", all(line.value < 0 for line in ledger(settled) if line.shares))
seven = Game.from_position(["LL.TT.AA.FF", "", "WW.CC.II"], decision="buy").view()
broke = Game.from_position(["II"], cash=[0] * 4, decision="buy").view()
record.rule("most-mixes", len(ledger(seven)))
record.support(
    "buy-mixes",
    "The list of purchases",
    "The player considers every affordable mix of zero to three shares, and may always buy nothing.",
    "The rules of Acquire allow just those purchases. With all seven chains on the board there can "
    "be {most-mixes}, and with no cash there is only the empty one.",
    holds=len(ledger(seven)) == comb(7 + 3, 3) and [line.shares for line in ledger(broke)] == [""],
    reading="The player's code is not public, so this checks our reconstruction.",
)

# %% [markdown]
# <span data-conclusion="coguire.overbuy-last">The old choice, three Imperial, comes last, and the best mix goes where a rank is in reach.</span>
# Now let the rivals hold seven and five of Tower, and take American off the board.
# <span data-conclusion="coguire.nothing-best">With no rank in reach, every purchase loses on the ledger, and `marginal` buys nothing.</span>
#
# ## A whole game
#
# Tiles are priced by the same idea. One that grows a chain scores the rise in our shares, less
# <span data-given>0.75</span> of the best rival's rise, plus the change in our bonus less theirs. A merger also scores
# the bonus that it pays us, less the best rival's. Here are four copies of `marginal` at play.


# %% tags=["hide-input"]
@stored
def holdings_that_grow(holdings):
    def grows(ours, theirs):
        shares = {"I": [ours, theirs, 0, 0]}
        game = Game.from_position(["", "II"], hand=["12A", "3B"], shares=shares)
        return Bot(edge=0)(game.view()) == Place("3B")

    return [pair for pair in holdings if grows(*pair)]


@stored
def legal_tiles(board, hand):
    return [move.tile for move in Game.from_position(board, hand=hand).view().legal]


crowded = ["I" * 11, "", "T" * 11, "", "LL.AA.FF.WW", "", "CC.o"]
holdings = list(product(range(13), repeat=2))
grown_at = holdings_that_grow(holdings)
over_three_quarters = [(held, theirs) for held, theirs in holdings if held > 0.75 * theirs]
record.support(
    "placement",
    "Laying a tile",
    "The player refuses a dead merger and an eighth chain, and scores growth as its own gain less "
    "0.75 of the best rival's.",
    "The rules forbid both tiles. Bonuses aside, our version grows a chain just when it holds "
    "more than three quarters as many shares as the best rival.",
    holds=legal_tiles(crowded, ["1B", "5G", "12I"]) == ["12I"] and grown_at == over_three_quarters,
    reading="The post's scoring code is not public, so this checks our reconstruction.",
)


@stored
def story(seed):
    """A game's middle purchase, the best mix at each purchase, and the commentary."""
    played = play_game(["marginal"] * 4, seed=seed)
    purchases = [game.view() for game, _ in played.steps() if game.view().decision == "buy"]
    best_mixes = [ledger(view)[0].shares for view in purchases]
    return Snapshot.of(purchases[len(purchases) // 2]), best_mixes, commentary(played)


middle, best_mixes, told = story(story_seed)
record.model("story-purchases", len(best_mixes))
record.model("story-empty", best_mixes.count(""))
record.figure(
    "middle",
    drawing.position(middle.view()),
    caption="Half-way through the game; the seat in bold is buying. The players have "
    "{story-purchases} chances to buy in all, and buy nothing at {story-empty} of them.",
    alt="The board in the middle of a game, above a table of each seat's shares and cash.",
)
record.explorable("game", told, title="Step through the game and its ledgers")

# %% [markdown]
# ## Small print
#
# The post's account of the rules stands, with these additions.
#
# - **The score** includes the bonuses paid at the end. In random play at a table of four they are
#   <span data-result="coguire.bonus-share">30.9%</span> of all wealth, and change the winner of <span data-result="coguire.winner-changed">34.7%</span> of games.
# - **A trade** after a merger is given as the shares *received*. The post warns that sending the number handed in
#   loses the decision. Worse, <span data-conclusion="coguire.trade-doubles">with a large enough holding the mistake is legal, and trades twice
#   as much as was meant.</span>
# - **A reserve** of <span data-given>\$400</span> is meant to buy a share of any new chain. In random play
#   <span data-result="coguire.dear-foundings">7.6%</span> open at a higher price, by taking in loose tiles.

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
sample = max(8, round(scale * games))
counted = census(["random"] * 4, games=sample, seed=seed, workers=workers, scheduler=scheduler)
for name in ("bonus_share", "winner_changed", "dear_foundings"):
    record.model(name.replace("_", "-"), counted[name], ".1%")
record.clarify(
    "net-worth",
    "The final score",
    "The winner has the most cash plus stock at the final prices.",
    "The cash has to include the bonuses paid at the end, which are {bonus-share} of all worth in "
    "random play.",
    holds=above(counted["bonus_share"], 0),
    reading="Coguire's own description of its results counts these bonuses.",
)


@stored
def every_mistaken_trade():
    return [(held, *case) for held in range(1, 26) for case in proofs.mistaken_trades(held).items()]


cases = every_mistaken_trade()
is_legal = [legal for _, _, legal in cases]
double_trade_fits = [sell + 2 * sent <= held for held, (sell, sent), _ in cases]
record.conclude("trade-doubles", is_legal == double_trade_fits)
record.clarify(
    "trade",
    "The trade mistake",
    "Sending the surrendered shares as trade makes sell + 2 × trade exceed the holding, and loses "
    "the decision.",
    "Only if it does exceed the holding. With {=8} shares, selling none and sending {=2} is "
    "legal, and hands in {=4}.",
    holds=is_legal == double_trade_fits,
    reading="The bank has enough of the survivor's shares.",
)
record.rule("dearest-of-five", price("Imperial", 5), "$,d")
dearest = {size: max(price(chain, size) for chain in "LTAFWCI") for size in (2, 3)}
record.clarify(
    "reserve-amount",
    "The size of the reserve",
    "$400 buys one share at the highest opening price.",
    "At two tiles, yes. A chain founded with five can cost {dearest-of-five}, and {dear-foundings} "
    "of random foundings open above {=$400}.",
    holds=dearest[2] == 400 < dearest[3],
)

# %% [markdown]
# ## How sure is this?
#
# Prices and bonuses are **Rules** of Acquire. Our tests replay games recorded by two public Acquire programs,
# but Coguire's own engine and games are private. Where its description is silent, we follow Acquire.
#
# The ledger is a **Model**: the post gives no formula for growth or for the rival, so those are our choices.
# It prices a bonus as though nobody could reply. Whether that is good play takes [a tournament](bots.ipynb).

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
record.not_checkable(
    "certified-buys",
    "The certified model",
    "The author's model reproduced 2,349 buy transitions; placement, merger, disposal and "
    "liquidation are not yet certified.",
    "Neither the model nor those games are public.",
)
