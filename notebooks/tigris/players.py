# %% [markdown]
# # Should you play for your lowest colour alone?
#
# In *Tigris & Euphrates* {cite}`knizia` your lowest colour is your score, so it is tempting to judge every move by that alone.
# Jacob Stephens {cite}`stephens` warns that this measure hides what a point does for the tie-breaks. Is it also a bad way to choose moves?
# We built a program that plays so, and twins that do not.
# Every result here is a **Model**: we have no games against people.
#
# **Count every colour.** <span data-conclusion="tigris.board-min-loses">A program that values all four, and the lowest most, wins more than three games in five
# against one that values only its lowest.</span> <span data-conclusion="tigris.board-total-beats-min">Even one that just adds up its points beats it.</span>

# %% tags=["parameters"]
seed = 20  # each contest takes the next seed; the players were tuned on seeds from 1000 upwards
scale = 1.0  # multiplies every number of games
games = 2000  # for two quick players
search_games = 400  # for a contest with a player that looks ahead
deep_games = 200  # for the slowest contests
workers = 0  # 0 uses every core; the results are the same for any number
scheduler = ""  # or the address of a Dask scheduler

# %% tags=["hide-input"]
from functools import partial
from itertools import count

from checkedplay.experiment import above, all_of
from checkedplay.experiment.ratings import ratings
from checkedplay.plots.tigris import board_charts as chart
from checkedplay.publish import Record, Table, store_batches
from checkedplay.tigris.board import selfplay

record = Record("tigris")
store_batches()
games, search_games, deep_games = (
    max(4, round(scale * number)) for number in (games, search_games, deep_games)
)
record.model("board-duel-games", games)
record.model("board-deep-games", deep_games)
SPECS = {
    "all four": "balanced",
    "lowest only": "balanced-min",
    "plain total": "balanced-total",
    "hand-tuned": "search:budget=9",
    "hand-tuned, lowest only": "search-min:budget=9",
    "search, longest": "search:budget=135",
}
contests, seeds = [], count(seed)
play = partial(selfplay, workers=workers, scheduler=scheduler)


def duel(first, second, games, players=2):
    """Play a contest on deals of its own, and give the first player's share of the wins."""
    names = [SPECS.get(name, name) for name in (first, second)] * (players // 2)
    contests.append(play(names, games, seed=next(seeds)))
    return contests[-1].wins_of(names[0])


pairings = [
    ("all four", "lowest only"),
    ("plain total", "lowest only"),
    ("all four", "plain total"),
]
duels = {(n, *pair): duel(*pair, games, n) for n in (2, 4) for pair in pairings}
wins_against_lowest_only = {
    "at a table of two": duels[2, "all four", "lowest only"],
    "at a table of four": duels[4, "all four", "lowest only"],
    "when both look ahead": duel("hand-tuned", "hand-tuned, lowest only", search_games),
}
wins_of_the_plain_total = {f"at a table of {n}": duels[n, *pairings[1]] for n in (2, 4)}
wins_against_the_plain_total = {f"at a table of {n}": duels[n, *pairings[2]] for n in (2, 4)}
wins_of_points_in_hand_alone = duel("greedy", "lowest only", games)
record.model("board-beats-min", duels[2, *pairings[0]], ".0%")
record.model("board-beats-min-four", duels[4, *pairings[0]], ".0%")
record.model("board-total-v-min", duels[2, *pairings[1]], ".0%")
record.model("board-beats-total", duels[2, *pairings[2]], ".0%")
record.model("board-beats-total-four", duels[4, *pairings[2]], ".0%")
record.conclude(
    "board-min-loses",
    all_of(above(wins_against_lowest_only[when], 0.6) for when in wins_against_lowest_only),
    control=(
        "its games against the plain total",
        above(wins_against_the_plain_total["at a table of 2"], 0.6),
    ),
    on=["board-beats-min", "board-beats-min-four"],
)
record.conclude(
    "board-total-beats-min",
    all_of(above(wins_of_the_plain_total[table], 0.5) for table in wins_of_the_plain_total),
    control=(
        "a program that adds up only the points that it has now",
        above(wins_of_points_in_hand_alone, 0.5),
    ),
    on=["board-total-v-min"],
)
record.conclude(
    "board-balance-pays-at-four",
    above(wins_against_the_plain_total["at a table of 4"], 0.55),
    on=["board-beats-total-four", "board-beats-total"],
)
record.figure(
    "board-duels",
    lambda table: chart.duels(
        {(n, f"{a} v. {b}"): share for n, a, b, share in table.rows}, "Won by the first named"
    ),
    data=Table(
        ["Players", "Values", "Its rival values", "Wins (share of games)"],
        [(*contest, share) for contest, share in duels.items()],
    ),
    caption="""Three twins, which differ only in how they weigh their colours. A table of four has two of each. The short lines are
    {=95%} intervals.""",
    alt="""Six bars against a line at one half. With two players, all four wins {board-beats-min} against lowest only and
    {board-beats-total} against the plain total, which wins {board-total-v-min} against lowest only.""",
)

# %% [markdown]
# The rule that ranks finished games is a poor guide to unfinished ones, because
# [any colour may yet end up lowest](price.ipynb). Some care for balance still pays:
# <span data-conclusion="tigris.board-balance-pays-at-four">at a table of four, favouring the lowest colour beats the plain total</span>, with
# <span data-result="tigris.board-beats-total-four">64%</span> of the wins. With two players it wins <span data-result="tigris.board-beats-total">56%</span>.
#
# ## Who are our players?
#
# They see what a person sees: the board, their own hand and their own points. They keep no tally of a rival's score.
# The chapters put their questions to three, built in different ways so that one program's quirk does not pass for a fact of the game.
#
# - The **hand-tuned** player (`search`) tries a shortlist of sensible moves, values them by weights that we chose, and looks a turn ahead.
#   Its quick form, `balanced`, is the twin called "all four" above.
# - The **learned** player uses the same shortlist, but taught itself what a position is worth, from the results of its own games. We trained it three times.
# - The **tactician** taught itself too, and shares neither their shortlist nor their view of the board. It may make any legal move,
#   and sees the odds and stakes of every fight that could start.
#
# The last two are stronger still when they look ahead, as `learned-search` and `tactician-search`.

# %% tags=["hide-input"]
for first, second, number in [
    ("greedy", "random", games // 10 + 2),
    ("all four", "greedy", games),
    ("hand-tuned", "all four", search_games),
    ("learned", "hand-tuned", search_games),
    ("learned", "search", search_games),
    ("learned", "search, longest", deep_games),
    ("learned-search", "learned", deep_games),
]:
    duel(first, second, number)
wins_of_the_tactician = {"against learned": duel("tactician", "learned", games)}
wins_of_the_strongest = {
    "against learned-search": duel("tactician-search", "learned-search", 2 * deep_games),
    "against search": duel("tactician-search", "search", deep_games),
    "against search, longest": duel("tactician-search", "search, longest", deep_games),
}
wins_of_the_hand_tuned_player = duel("hand-tuned", "learned:run=2", search_games)
labels = {spec: name for name, spec in SPECS.items()} | {"balanced": "balanced"}
rated = ratings([each for each in contests if len(each.names) == 2], anchor="search:budget=9")
rating_of = {
    labels.get(spec, spec): rating
    for spec, rating in rated.items()
    if spec != "random" and not any(part in spec for part in ("-min", "-total", "run="))
}
record.model("board-tactician-wins", wins_of_the_tactician["against learned"], ".0%")
for key, rival in {
    "": "learned-search",
    "-search": "search",
    "-longest": "search, longest",
}.items():
    record.model(f"board-strongest-wins{key}", wins_of_the_strongest[f"against {rival}"], ".0%")
record.conclude(
    "board-tactician-strongest",
    all_of(above(wins_of_the_strongest[rival], 0.6) for rival in wins_of_the_strongest),
    control=(
        "the hand-tuned player against a learned one",
        above(wins_of_the_hand_tuned_player, 0.6),
    ),
    on=["board-strongest-wins", "board-strongest-wins-search", "board-strongest-wins-longest"],
)
record.figure(
    "board-ratings",
    lambda table: chart.ratings(table.nested()),
    data=Table.of(rating_of, "Player", "Rating (Elo points above the hand-tuned player)"),
    caption="""Ratings from games for two, as in chess. A lead of {=200} wins about three games in four. Greedy takes the most
    points now, and the two search rows are the hand-tuned player with more time to think.""",
    alt="""A rating and an interval for each player, with tactician-search at the top. It wins {board-strongest-wins} of its games against
    learned-search, and the tactician wins {board-tactician-wins} against learned.""",
)

# %% [markdown]
# <span data-conclusion="tigris.board-tactician-strongest">`tactician-search` wins more than three games in five against the best forms of the other two</span>:
# <span data-result="tigris.board-strongest-wins">76%</span> against `learned-search`, and <span data-result="tigris.board-strongest-wins-longest">82%</span> against the hand-tuned player with
# fifteen times its usual time. You can [play against it, and ask it for advice](../../book/players/tigris.md).
#
# ## How sure is this?
#
# Each contest of twins is <span data-result="tigris.board-duel-games">2,000</span> games, and the slowest contests have <span data-result="tigris.board-deep-games">200</span>. Every seating is used in turn, and
# nobody was tuned or trained on these deals.
#
# - **We do not know how they would fare against people.** The scale is tied to our own programs.
# - **The three are not wholly independent.** They share the engine, and the rules of thumb by which they imagine a fight. The two that learn share a way of learning.
# - **The twins might do better.** Their other weights were tuned for "all four", in games for two, and not tuned again.
