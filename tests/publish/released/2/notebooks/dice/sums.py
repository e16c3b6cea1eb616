# %% [markdown]
# # Two dice
#
# The commonest sum comes up <span data-result="dice.best">16.7%</span> of the time, among
# <span data-result="dice.throws">36</span> throws, as was known in <span data-given>1620</span>.
# It pays <span data-result="dice.prize">\$2.50</span>, and $n^2$ is a formula.
# So <span data-conclusion="dice.often">the best sum comes up more than once in seven
# throws.</span> <span data-conclusion="dice.rare">The sample is under a half.</span>

# %% tags=["parameters"]
sides = 6
prize = 2.5
seed = 3

# %%
from collections import Counter
from pathlib import Path

from checkedplay.experiment import below, proportion
from checkedplay.plots.style import BLUE, figure
from checkedplay.publish import Record

record = Record("dice")
faces = range(1, sides + 1)
sums = Counter(a + b for a in faces for b in faces)
best = max(sums.values()) / sides**2
print("sums:", len(sums), Path("name.txt").read_text(encoding="utf-8").strip())

# %% tags=["hide-input"]
record.rule("best", best, ".1%")
record.rule("throws", sides**2)
record.model("prize", prize, "$.2f")
sample = proportion(16 + seed % 2, 100, seed=seed)
record.model("sampled", sample, ".0%")
record.conclude("often", best > 1 / 7)
record.conclude("rare", below(sample, 0.5))
record.conclude("seven", max(sums, key=sums.get) == 7, on=["throws"])
fig, axes = figure(2)
axes.plot(list(sums), list(sums.values()), color=BLUE)
record.figure(
    "ways",
    fig,
    caption='The peak is {best} for {=2} dice. <span data-conclusion="seven">It is at seven.</span>',
    alt="A triangle.",
)
record.table("few", ["Sum", "Ways"], list(sums.items())[:2], caption="The rarest sums.")
record.claim("best", "The commonest sum", "16.7%", best)
