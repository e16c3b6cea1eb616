"""Find the moves that a player makes against all advice, and play both choices out."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from checkedplay.coguire.players.batch import Games, margin
from checkedplay.coguire.players.bot import MAX_SETTING
from checkedplay.coguire.players.mixed import Bulk
from checkedplay.coguire.players.roster import player
from checkedplay.coguire.players.search import MAX_ROLLOUTS, guesses
from checkedplay.coguire.rules.actions import Action, encode
from checkedplay.coguire.rules.game import Game
from checkedplay.coguire.rules.state import MOVE
from checkedplay.coguire.rules.view import View
from checkedplay.coguire.studies.bulk import BATCH, compiled
from checkedplay.coguire.studies.match import play_game
from checkedplay.counts import MAX_SEED, whole_number
from checkedplay.errors import InputError
from checkedplay.experiment import Estimate, Moments, total

SEATS = 4


class Dispute(NamedTuple):
    """A move that was made, where every judge would have made one and the same other move."""

    number: int
    """The game, as ``play_game`` counts them."""
    step: int
    """The decisions taken before it."""
    game: Game
    """As it stood."""
    laid: Action
    advised: Action
    loss: int
    """The least that any judge thinks the move gave away, in dollars."""


def disputes(
    bot: str, judges: Sequence[str], *, games: int, seed: int, decision: str = "place"
) -> Iterator[Dispute]:
    """Go through games between four of one player, and have the judges value one kind of move."""
    bench: list[Any] = [player(judge) for judge in judges]
    for number in range(0, SEATS * games, SEATS):  # a tournament repeats a deal for each seat
        played = play_game([bot] * SEATS, seed=seed, number=number)
        for step, (game, laid) in enumerate(played.steps()):
            if laid.decision != decision:
                continue
            view = game.view()
            opinions = [judge.advise(view, also=laid) for judge in bench]
            advised, *others = {opinion[0].move for opinion in opinions}
            if advised != laid and not others:
                values = [{move: int(value or 0) for move, value, _ in each} for each in opinions]
                loss = min(value[advised] - value[laid] for value in values)
                yield Dispute(number, step, game, laid, advised, loss)


def full_move(game: Game, bot: str) -> tuple[Action, ...]:
    """A player's move, and after a tile the chain that it would then found or let survive."""
    game, decide = game.copy(), player(bot)
    moves = [decide(game.view())]
    game.play(moves[0])
    if game.view().decision in ("found", "survivor"):
        moves.append(decide(game.view()))
    return tuple(moves)


def _count(
    view: View, lines: Sequence[Sequence[Action]], bot: Bulk, start: int, stop: int
) -> Moments:
    decks, leads = guesses(view, stop)[start:], []
    for line in lines:
        games = Games.resumed(view.table, decks, [bot] * view.players, np.arange(start, stop))
        for move in line:
            games.step(first=np.array([encode(move)], MOVE).repeat(len(decks)))
        leads.append(margin(games.finish(), view.seat))
    return Moments.of({"gain": leads[0] - leads[1]}, view.luck)


def play_out(
    game: Game,
    first: Sequence[Action],
    second: Sequence[Action],
    bot: str,
    *,
    deals: int,
    seed: int,
    gift: int = 0,
    workers: int = 0,
    scheduler: str | None = None,
) -> Estimate:
    """What one way to begin a turn adds to the mover's final lead over the average rival.

    The tiles that the mover cannot see are dealt afresh ``deals`` times. On each deal the game is
    finished after the ``first`` moves and after the ``second``, with ``bot`` in every seat.
    Every seat is first handed ``gift`` dollars, which shows how much a shortage of cash matters.
    """
    view = game.view()
    for line in (first, second):
        trial = game.copy()
        for move in line:
            if trial.view().table.turns != view.table.turns:
                raise InputError(f"{move} comes after the turn has ended")
            trial.play(move)
    deals = whole_number(deals, "the number of deals", 1, MAX_ROLLOUTS)
    seeded = View(view.table, view.tiles, whole_number(seed, "the seed", 0, MAX_SEED))
    seeded.table.cash[: view.players] += whole_number(gift, "the gift", 0, MAX_SETTING)
    play = partial(_count, seeded, (first, second), compiled(bot))
    tally = total(play, deals, batch=BATCH, workers=workers, scheduler=scheduler)
    return tally.mean(tally["gain"])
