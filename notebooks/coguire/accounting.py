# %% [markdown]
# # Accounting: why a good player sometimes buys nothing
#
# You have the money, and a company is doing well. Should you always buy its shares?
#
# Not in Coguire, a version of the board game *Acquire* that programs play against each other. Its
# companies are hotel chains, made of tiles on a grid. Each turn you lay a tile, which may found, grow
# or merge chains, and then you may buy up to three shares. The richest player at the end wins.
#
# On top of its price a share can win a bonus, and that depends on your *rank* among a chain's
# holders, not on how many shares you have. <span data-conclusion="coguire.uneven-shares">One share can add several times its price
# to your bonus, and another nothing at all.</span>
# The point comes from "the post": *Why our Coguire player sometimes buys nothing*, by Richard {cite}`coguire`. It
# describes a program that lists the gains and costs of every possible purchase before it chooses. Here
# we rebuild that list, the *ledger*, and check the rules that it rests on.
#
# Neither Coguire's engine nor that player is public. Our engine plays the published rules of
# Acquire, and our player is a reconstruction from the post's description. Prices and bonuses are
# **Rules**; what our players do is a **Model**.

# %% tags=["parameters"]
rivals = [6, 3, 0]  # their shares
share_price = 600
holding = 8  # shares to trade
story_seed = 3
games = 10000
scale = 1.0  # of every sample
seed = 1
workers = 0
scheduler = ""

# %% tags=["hide-input"]
from itertools import product
from math import comb

from checkedplay.coguire import Bot, Buy, Game, Place, bonuses, ledger, play_game, player, price
from checkedplay.coguire.players.scorer import entry, entry_score
from checkedplay.coguire.rules import drawing
from checkedplay.coguire.studies import proofs
from checkedplay.coguire.studies.census import census
from checkedplay.coguire.studies.commentary import commentary
from checkedplay.coguire.studies.snapshots import Snapshot
from checkedplay.experiment import above, all_of
from checkedplay.plots import coguire as draw
from checkedplay.publish import Record, Table, show_source, store_batches, stored

store_batches()
record = Record("coguire")
ledger = stored(ledger)


@stored
def choice(name, view):
    return player(name)(view)


def record_ledger(name, lines, caption):
    rows = [
        [line.shares or "nothing", line.bonus + line.growth - line.rival, line.cost, line.value]
        for line in lines
    ]
    header = ["Buy", "Gain", "Cost", "Value"]
    record.table(name, header, rows, caption=caption, formats=["", ",d", ",d", ",d"])


# %% [markdown]
# ## A lead of thirteen to one
#
# The post's cautionary tale is an older version of its player, which picked a favourite chain and
# kept buying it. In one game it led <span data-given>13</span> shares to <span data-given>1</span>
# in the chain Imperial, and still spent its last <span data-given>\$1,800</span> on three more. The rest of that
# position was not published, so we have made up a board around those facts ({numref}`coguire.overbought`).

# %%
overbought = Game.from_position(
    ["", ".II......o", ".II", "", ".....TTT", "", "..o......AA", "", ".....o"],
    hand=["4B", "9E", "1E", "12A", "8I", "7B"],
    shares={"I": [13, 1, 0, 0], "T": [2, 0, 3, 1], "A": [0, 0, 2, 4]},
    cash=[1800, 5500, 4600, 4700],
    decision="buy",
).view()

# %% tags=["hide-input"]
record.figure(
    "overbought",
    drawing.position(overbought),
    caption="Seat {=0} is about to buy. Letters are chains, grey squares are loose tiles, and "
    "outlined squares are the tiles in its hand.",
    alt="A board with three small chains: Imperial, Tower and American. Below it a table shows "
    "that seat {=0} holds {=13} Imperial shares against {=1}, and trails by one share in Tower.",
)

# %% [markdown]
# ## Prices and bonuses
#
# A share's price depends on the size of its chain, and on which of three tiers the chain is in.
# Luxor and Tower are cheap, Continental and Imperial dear, and American, Festival and Worldwide in
# between. Buying never moves a price; only growth does ({numref}`coguire.prices`). <span data-conclusion="coguire.price-steps">A chain gains with every tile up to its
# sixth, and only four more times after that.</span>

# %% tags=["hide-input"]
tiers = {"dear tier": "I", "middle tier": "A", "cheap tier": "L"}
prices = {tier: {n: price(chain, n) for n in range(2, 47)} for tier, chain in tiers.items()}
record.figure(
    "prices",
    lambda table: draw.price_steps(table.nested()),
    data=Table.of(prices, "Tier", "Size of the chain (tiles)", "Price of a share ($)"),
    caption='<span data-conclusion="coguire.price-steps">From {=6} tiles on, a price moves only when the chain enters a new '
    "bracket.</span>",
    alt="Three staircases of price against chain size, one for each tier.",
)
sizes_that_raise_a_price = {
    tuple(n for n in range(3, 109) if price(c, n) > price(c, n - 1)) for c in "LTAFWCI"
}
premiums = {price(c, n) - price("L", n) for c in "LTAFWCI" for n in range(2, 109)}
record.conclude("price-steps", sizes_that_raise_a_price == {(3, 4, 5, 6, 11, 21, 31, 41)})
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

# %% [markdown]
# When two chains meet, the larger swallows the smaller, and the holders of the smaller are paid:
# ten times the share price to the largest holder and five times to the next. Players who tie share
# the money, rounded up to the next <span data-given>\$100</span>. A sole holder takes both bonuses.
# Every chain still on the board pays in the same way when the game ends. Here are the bonuses for
# a clear lead, a tie for first and a tie for second, given each player's shares and the price.

# %%
print(bonuses([13, 1, 0, 0], 600))
print(bonuses([4, 4, 1, 0], 300))
print(bonuses([5, 2, 2, 2], 200))

# %% [markdown]
# So a bonus is a staircase in the number of shares that we hold ({numref}`coguire.jumps`). <span data-conclusion="coguire.four-steps">Whatever three rivals
# hold, it has at most four steps</span>, and the rest is flat.

# %% tags=["hide-input"]
ours = range(min(max(rivals) + 5, 26 - sum(rivals)))
changes = stored(proofs.one_more_share)(share_price)
record.rule("holdings-tried", changes.holdings)
record.rule("largest-jump", changes.own_gain, "$,d")
record.rule("jump-price", share_price, "$,d")
record.rule("rival-gain", changes.rival_gain, "$,d")
record.rule("jump-rivals", ", ".join(map(str, rivals)))
paying = stored(proofs.paying_shares)(share_price)
most_steps = max(map(len, paying.values()))
record.conclude("four-steps", most_steps <= 4, on=["holdings-tried"])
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
record.conclude("rival-never-gains", changes.rival_gain <= 0, on=["rival-gain", "holdings-tried"])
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
record.conclude("eleven-not-certain", certain > 11, on=["certain-majority"])
record.clarify(
    "eleventh-share",
    "The eleventh share",
    "A share that changes a standing can be valuable, and a redundant eleventh may not be.",
    "It may well add nothing today. But a chain has {=25} shares, so "
    '<span data-conclusion="coguire.eleven-not-certain">eleven do not make a sole majority certain</span>: that takes '
    "{certain-majority}.",
    holds=bonuses([11, 1], 600) == bonuses([10, 1], 600) and certain > 11,
)

# %% [markdown]
# The post's summary of the score leaves out the bonuses paid at the end.
# <span data-conclusion="coguire.final-bonuses">In random play they are over a quarter of all worth, and decide over a quarter of
# the games.</span> They make up
# <span data-result="coguire.bonus-share">30.8%</span> of the players' final wealth, or *worth*, and leaving them out would
# change the winner of <span data-result="coguire.winner-changed">34.4%</span> of the games.

# %% tags=["hide-input"]
sample = max(8, round(scale * games))
counted = census(["random"] * 4, games=sample, seed=seed, workers=workers, scheduler=scheduler)
for name in ("bonus_share", "winner_changed", "large_foundings", "dear_foundings"):
    record.model(name.replace("_", "-"), counted[name], ".1%")
record.conclude(
    "final-bonuses",
    all_of(above(counted[name], 1 / 4) for name in ("bonus_share", "winner_changed")),
    on=["bonus-share", "winner-changed"],
)
record.clarify(
    "net-worth",
    "The final score",
    "The winner has the most cash plus stock at the final prices.",
    "The cash has to include the bonuses paid at the end, which are {bonus-share} of all worth in "
    "random play.",
    holds=above(counted["bonus_share"], 0),
    reading="Coguire's own description of its results counts these bonuses.",
)

# %% [markdown]
# ## The ledger
#
# The post's remedy is to list every *mix* of up to three shares that the player can afford, buying
# nothing among them, and to price each by what it changes:
#
# **value = bonus + growth − cost − rival**
#
# *Bonus* is the change in our bonuses if they were paid now. The post gives no formula for the
# other terms, so these are our choices:
#
# - *Growth* is the rise in the new shares if each tile in our hand that touches their chain, and
#   no other, added one to its size.
# - *Cost* is the whole price. The post says to subtract it and does not say that the share's own
#   value is added back. The player that counts the whole price is called `marginal`. One that
#   takes a share to be worth its price, so that buying costs nothing, is called `credited`.
# - *Rival* is the change in the bonuses of the richest other player. <span data-conclusion="coguire.rival-never-gains">It can only help</span>: in all
#   <span data-result="coguire.holdings-tried">4,225</span> ways for four players to hold a chain, the
#   most that our next share adds to a rival's bonus is
#   <span data-result="coguire.rival-gain">\$0</span>.
#
# Two functions do the work. The first itemises the shares of one chain, and the second adds up the
# items. Each weight of `marginal` is a hundred per cent.

# %% tags=["hide-input"]
show_source(entry, entry_score)

# %% [markdown]
# Here is the best line of the ledger for {numref}`coguire.overbought`, and
# {numref}`coguire.overbought-ledger` has them all. Each letter is one share, of Imperial,
# Tower or American. The rival's term is negative when the purchase takes a bonus away from it.

# %%
lines = ledger(overbought)
print(*(f"{term}: {amount}" for term, amount in lines[0]._asdict().items()), sep="\n")

# %% tags=["hide-input"]
by_mix = {line.shares: line for line in lines}
record.rule("overbought-mixes", len(lines))
record.rule("overbuy-bonus", by_mix["III"].bonus, "$,d")
record.model("overbuy-value", by_mix["III"].value, "$,d")
record.model("overbought-best", lines[0].value, "$,d")
(size,) = (n for n in range(2, 109) if 3 * price("Imperial", n) == 1800)
record.rule("overbuy-size", size)
record_ledger(
    "overbought-ledger",
    lines,
    "All {overbought-mixes} mixes that seat {=0} can afford, in dollars. The gain is bonus and "
    "growth, less the rival's term.",
)
record.conclude(
    "overbuy-last",
    choice("overbuyer", overbought) == Buy("I", "I", "I") and lines[-1].shares == "III",
    on=["overbuy-value"],
)
record.conclude("best-wins-a-rank", lines[0].bonus > 0, on=["overbought-best"])
bonuses_at_13, bonuses_at_16 = (
    [bonuses([held, 1, *others], price("I", size)) for others in product([0, 1], repeat=2)]
    for held in (13, 16)
)
record.conclude(
    "overbuy-idle", bonuses_at_16 == bonuses_at_13, on=["overbuy-bonus", "overbuy-size"]
)
record.confirm(
    "overbuy",
    "The purchase at thirteen to one",
    "At a lead of 13 to 1, three more Imperial shares cost $1,800 and changed no bonus.",
    "That price means a chain of {overbuy-size} tiles. "
    '<span data-conclusion="coguire.overbuy-idle">The shares change no bonus, whether the other two players hold one share or '
    "none.</span>",
    holds=bonuses_at_16 == bonuses_at_13,
    reading="The game is private, but the statement follows from its figures and the rules.",
)

# %% [markdown]
# <span data-conclusion="coguire.overbuy-last">The old player's choice, three Imperial, comes last</span>, at
# <span data-result="coguire.overbuy-value">−\$1,500</span>. The best mix is worth
# <span data-result="coguire.overbought-best">\$2,600</span>, and
# <span data-conclusion="coguire.best-wins-a-rank">it goes where a rank is in reach.</span>
#
# ## When nothing is best
#
# Now put those ranks out of reach. Seat <span data-given>0</span> has plenty of cash, but it
# already leads Imperial, and three shares would not bring it level with anyone in Tower.
# {numref}`coguire.settled-ledger` is its ledger.

# %%
settled = Game.from_position(
    ["", ".II", ".II", "", ".....TTT"],
    hand=["4B"],
    shares={"I": [13, 1, 0, 0], "T": [0, 0, 7, 5]},
    decision="buy",
).view()
print(choice("marginal", settled).chains)
print(choice("credited", settled).chains)

# %% tags=["hide-input"]
record.conclude("nothing-best", all(line.value < 0 for line in ledger(settled) if line.shares))
record.conclude(
    "readings-part",
    not choice("marginal", settled).chains and set(choice("credited", settled).chains) == {"I"},
)
record_ledger(
    "settled-ledger",
    ledger(settled),
    '<span data-conclusion="coguire.nothing-best">Every purchase loses on the ledger, which therefore picks nothing.</span>',
)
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
# <span data-conclusion="coguire.readings-part">Here our two readings of the post part: `marginal` buys nothing, and `credited` buys
# Imperial.</span> The second does not count the cost, so the growth that its own tile can bring is
# enough. The [next chapter](bots.ipynb) tests both.
#
# ## Tiles, by the same idea
#
# A tile that grows a chain enriches all its holders. The post scores it as the rise in our shares,
# less <span data-given>0.75</span> of the best rival's rise, plus the change in our bonus less
# theirs. A merger also scores the bonus that it pays us, less the best rival's. We score a founding as
# growth from nothing, and a tile that touches nothing as zero.
# [A later chapter](counterexample.ipynb) finds one thing that this score leaves out.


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
record.conclude("three-quarters", grown_at == over_three_quarters)
record.support(
    "placement",
    "Laying a tile",
    "The player refuses a dead merger and an eighth chain, and scores growth as its own gain less "
    "0.75 of the best rival's.",
    "The rules forbid both tiles. "
    '<span data-conclusion="coguire.three-quarters">Bonuses aside, our version grows a chain just when it holds more than three '
    "quarters as many shares as the best rival.</span>",
    holds=legal_tiles(crowded, ["1B", "5G", "12I"]) == ["12I"] and grown_at == over_three_quarters,
    reading="The post's scoring code is not public, so this checks our reconstruction.",
)

# %% [markdown]
# ## A whole game
#
# {numref}`coguire.middle` comes from a whole game between four copies of `marginal`.


# %% tags=["hide-input"]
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
# ## Two traps
#
# After a merger, each holder of the swallowed chain may sell shares, keep them, or trade them two
# for one for shares of the survivor. In Coguire's messages `trade` is the number of shares *received*. The post warns that
# sending the number handed in loses the decision. That is the better of two outcomes:
# <span data-conclusion="coguire.trade-doubles">if the holding is large enough the mistake is legal, and trades twice as much as
# was meant.</span> {numref}`coguire.trade` shows when.


# %% tags=["hide-input"]
@stored
def every_mistaken_trade():
    return [(held, *case) for held in range(1, 26) for case in proofs.mistaken_trades(held).items()]


accepted = stored(proofs.mistaken_trades)(holding)
record.rule("trade-holding", holding)
record.figure(
    "trade",
    lambda table: draw.trade_outcomes(
        {(sold, handed): answer == "accepted" for sold, handed, answer in table.rows}
    ),
    data=Table(
        ["Sold (shares)", "Meant to be handed in (shares)", "Answer"],
        [[*case, "accepted" if legal else "refused"] for case, legal in accepted.items()],
    ),
    caption="Every way to dispose of {trade-holding} shares, and what happens if trade is given "
    "the number handed in.",
    alt="A triangle of disposals, by shares sold and shares meant to be handed in. Each is marked "
    "as going as intended, as accepted with twice the trade, or as refused.",
)
cases = every_mistaken_trade()
is_legal = [legal for _, _, legal in cases]
double_trade_fits = [sell + 2 * sent <= held for held, (sell, sent), _ in cases]
record.conclude("trade-doubles", is_legal == double_trade_fits)
record.clarify(
    "trade",
    "The trade mistake",
    "Sending the surrendered shares as trade makes sell + 2 × trade exceed the holding, and loses "
    "the decision.",
    '<span data-conclusion="coguire.trade-doubles">Only if it does exceed the holding.</span> With {=8} shares, selling none and '
    "sending {=2} is legal, and hands in {=4}.",
    holds=is_legal == double_trade_fits,
    reading="The bank has enough of the survivor's shares.",
)

# %% [markdown]
# The post's player also comes in a version that keeps <span data-given>\$400</span> back, so that it
# can buy a share of any chain that it founds. <span data-conclusion="coguire.reserve-covers-two">That is enough for any chain of two
# tiles, but not for every chain of three.</span> A new
# chain takes in every loose tile that it touches, and in random play
# <span data-result="coguire.large-foundings">21.8%</span> of chains start with more than two tiles.

# %% tags=["hide-input"]
record.rule("dearest-of-five", price("Imperial", 5), "$,d")
dearest = {size: max(price(chain, size) for chain in "LTAFWCI") for size in (2, 3)}
record.conclude("reserve-covers-two", dearest[2] <= 400 < dearest[3])
record.clarify(
    "reserve-amount",
    "The size of the reserve",
    "$400 buys one share at the highest opening price.",
    "At two tiles, yes. A chain founded with five can cost {dearest-of-five}, and {dear-foundings} "
    "of random foundings open above {=$400}.",
    holds=dearest[2] == 400,
)

# %% [markdown]
# ## What this does not show
#
# The ledger prices a bonus as though it were paid today, before any rival can reply. It is exact
# accounting, but that does not make it good play; that takes [a tournament](bots.ipynb).
#
# Nor have we checked Coguire itself. Our tests replay games recorded by two public Acquire
# programs, through every phase, but no record of a Coguire game is public. Where its description is
# silent, on starting cash, setup tiles and the exchange of dead tiles, we follow Acquire.

# %% tags=["hide-input"]
record.not_checkable(
    "certified-buys",
    "The certified model",
    "The author's model reproduced 2,349 buy transitions; placement, merger, disposal and "
    "liquidation are not yet certified.",
    "Neither the model nor those games are public.",
)
