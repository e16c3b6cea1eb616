"""What the tactician notices: the odds and the stakes of each fight that could be started.

The sheet of a seat uses the census and that seat's own tiles and points, and nothing else. A hand
that it cannot see is taken to be six tiles from a full bag.
"""

from math import comb

import numpy as np

from checkedplay.experiment.learning.network import EIGHTH, HALF, ONE, QUARTER, Sheet
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import write
from checkedplay.tigris.board.players.ground import TWELFTHS, water_level
from checkedplay.tigris.board.players.tactician.census import FAR, Census
from checkedplay.tigris.board.rules.kingdoms import occupied
from checkedplay.tigris.board.rules.layout import HAND, KING, LAST_TREASURES, RED, TRADER
from checkedplay.tigris.board.rules.squares import NOWHERE, around, size, some
from checkedplay.tigris.board.rules.state import (
    ACT,
    NOBODY,
    TREASURES,
    State,
    hand_size,
    layer,
)
from checkedplay.tigris.scoring import BAG, SPHERES

UNSEEN = HAND + 1
"""In place of a number of tiles: the hand is hidden."""
SURE = HAND + 1
"""A lead on the board that no hand can overturn."""
USUAL_TURNS = 52


def _odds_of_outnumbering() -> list[list[list[int]]]:
    """By colour, tiles held and lead on the board: the chance of being the stronger, out of ONE."""
    table, hands = [], comb(sum(BAG), HAND)
    for tiles in BAG:
        ways = [comb(tiles, k) * comb(sum(BAG) - tiles, HAND - k) for k in range(HAND + 1)]
        leads = range(-SURE, SURE + 1)
        known = [[sum(ways[: max(0, lead + held)]) for lead in leads] for held in range(HAND + 1)]
        unseen = [
            sum(map(int.__mul__, ways, column)) // hands for column in zip(*known, strict=True)
        ]
        table.append([[ONE * count // hands for count in row] for row in (*known, unseen)])
    return table


_ODDS = np.array(_odds_of_outnumbering(), np.int64)


@jit(forceinline=True)
def odds(state: State, seat: int, hidden: bool, colour: int, lead: int) -> int:
    """Give the chance that a seat wins as the attacker. A defender has one more `lead`."""
    held = UNSEEN if hidden else state.hands[seat, colour]
    return int(_ODDS[colour, held, max(-SURE, min(SURE, lead)) + SURE])


@jit
def balance(state: State, census: Census, seat: int, hidden: bool, home: int, other: int) -> int:
    """Add up what a seat expects to win and lose in all its wars, if two kingdoms are joined."""
    total = 0
    for colour in range(SPHERES):
        for own, theirs in ((home, other), (other, home)):
            if census.rulers[own, colour] == seat and census.rulers[theirs, colour] != NOBODY:
                support, enemy = census.tiles[own, colour], census.tiles[theirs, colour]
                win = odds(state, seat, hidden, colour, support - enemy)
                total += win * (1 + enemy) - (ONE - win) * (1 + support)
    return max(-8 * ONE, min(8 * ONE, total))


@jit(forceinline=True)
def wars(
    state: State, census: Census, seat: int, hidden: bool, colour: int, need: int, next_up: int
) -> tuple[int, ...]:
    """Describe the wars that a leader could be in, by the tiles that would start them."""
    home = state.homes[seat, colour]
    gain_now = loss_now = gain_soon = loss_soon = later = prize = danger = best = worst = 0
    for rival in range(state.players if home != NOWHERE else 0):
        other = state.homes[rival, colour]
        if rival == seat or other == NOWHERE or census.apart[home, other] == FAR:
            continue
        support, enemy = census.tiles[home, colour], census.tiles[other, colour]
        win = odds(state, seat, hidden, colour, support - enemy)
        lose = ONE - odds(state, seat, hidden, colour, support - enemy + 1)
        gain, loss, apart = win * (1 + enemy), lose * (1 + support), census.apart[home, other]
        if apart == FAR - 1:
            later += gain - loss
            continue
        if apart == 1:
            gain_now, loss_now = max(gain_now, gain), max(loss_now, loss)
        else:
            gain_soon, loss_soon = max(gain_soon, gain), max(loss_soon, loss)
        prize, danger = max(prize, win * census.monuments[other, colour]), max(danger, lose)
        whole = balance(state, census, seat, hidden, home, other)
        best, worst = max(best, whole), min(worst, whole)
    income = census.monuments[home, colour] if home != NOWHERE else 0
    return (
        gain_now // 2,
        gain_now * next_up // 2,
        loss_now // 2,
        gain_soon // 2,
        loss_soon // 2,
        later // 4,
        max(gain_now, gain_soon) * need // ONE // 2,
        prize,
        danger,
        danger * income,
        best // 2,
        worst // 2,
    )


@jit(forceinline=True)
def openings(state: State, census: Census, seat: int, hidden: bool, colour: int) -> tuple[int, ...]:
    """Describe the other kingdoms that a leader could enter, by a revolt or to an empty seat."""
    revolt = prize = plunder = vacancy = support = 0
    for kingdom in range(state.kingdom_count):
        ruler, temples = census.rulers[kingdom, colour], census.foothold[kingdom]
        monuments, tiles = census.monuments[kingdom, colour], census.tiles[kingdom, colour]
        if temples and ruler == NOBODY:
            vacancy, support = max(vacancy, monuments), max(support, tiles)
        elif temples and ruler != seat:
            win = odds(state, seat, hidden, RED, temples - census.temples[ruler, colour])
            revolt = max(revolt, win)
            prize, plunder = max(prize, win * monuments), max(plunder, win * tiles)
    return revolt, prize, plunder // 4, ONE * vacancy, QUARTER * support, ONE * census.stray[colour]


@jit(forceinline=True)
def tenure(
    state: State, census: Census, seat: int, hidden: bool, colour: int, need: int, rounds: int
) -> tuple[int, ...]:
    """Describe what a leader's own kingdom gives it, and the odds that it is thrown out."""
    home = state.homes[seat, colour]
    if home == NOWHERE:
        return 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
    temples, support = census.temples[seat, colour], census.tiles[home, colour]
    income, foothold = census.monuments[home, colour], census.foothold[home]
    ousted = ONE - odds(state, seat, hidden, RED, temples - foothold + 1) if foothold else 0
    brittle = temples == 1 and not some(
        around(state.leaders[seat, colour]) & layer(state, TREASURES)
    )
    friends = blocks = 0
    for other in range(SPHERES):
        friends += census.rulers[home, other] == seat
        blocks += census.blocks[home, other] * (other != colour)
    return (
        ONE,
        QUARTER * support,
        HALF * min(support, 3),
        ONE * income,
        need * income,
        EIGHTH * rounds * min(income, 2),
        HALF * temples,
        HALF * census.room[seat, colour],
        ONE * brittle,
        ONE * brittle * income,
        ousted,
        ousted * income,
        ousted * support // 4,
        HALF * friends,
        ONE * (blocks > 0 and census.unbuilt[colour] > 0),
        HALF * (FAR - census.to_monument[home, colour]),
    )


@jit(forceinline=True)
def income_of(state: State, census: Census, seat: int, colour: int) -> int:
    """Count the monuments that pay a leader."""
    home = state.homes[seat, colour]
    return 0 if home == NOWHERE else int(census.monuments[home, colour])


@jit(forceinline=True)
def outlook(state: State, census: Census, seat: int, turns: int) -> tuple[int, int, int, int]:
    """Give a seat's points after its monuments have paid for some turns."""
    return (
        state.points[seat, 0] + turns * income_of(state, census, seat, 0),
        state.points[seat, 1] + turns * income_of(state, census, seat, 1),
        state.points[seat, 2] + turns * income_of(state, census, seat, 2),
        state.points[seat, 3] + turns * income_of(state, census, seat, 3),
    )


@jit
def describe(state: State, census: Census, seat: int, hidden: bool, sheet: Sheet) -> None:
    """Fill in the sheet of a seat, between actions. Leave its hand out if that is `hidden`."""
    active, acting = seat == state.active, state.phase == ACT
    follows = seat == (state.active + 1) % state.players
    next_up = int(active if acting else follows)
    left, treasures = size(layer(state, TREASURES)), state.treasures[seat]
    rounds = max(0, USUAL_TURNS - state.turn) // state.players * (left > LAST_TREASURES)
    points = outlook(state, census, seat, int(active))
    ahead = outlook(state, census, seat, int(active) + min(rounds, 3))
    level, level_ahead = water_level(points, treasures), water_level(ahead, treasures)

    sheet.count = SPHERES
    for colour in range(SPHERES):
        field, capital = state.homes[seat, colour], state.homes[seat, KING]
        deputy = (
            field == NOWHERE and capital != NOWHERE and census.rulers[capital, colour] == NOBODY
        )
        field = capital if deputy else field
        sites = 0 if field == NOWHERE else min(census.sites[field, colour], 3)
        block = field != NOWHERE and census.blocks[field, colour] > 0
        held = HALF * 3 if hidden else ONE * state.hands[seat, colour]
        above = max(0, TWELFTHS * points[colour] - level)
        need = max(0, ONE - ONE * max(0, TWELFTHS * ahead[colour] - level_ahead) // (8 * TWELFTHS))
        need = need * need // ONE
        standing = (
            ONE * (colour == 0),
            ONE * (colour == 1),
            ONE * (colour == 2),
            ONE * (colour == 3),
            EIGHTH * min(above, 20 * TWELFTHS) // TWELFTHS,
            QUARTER * min(above, 5 * TWELFTHS) // TWELFTHS,
            ONE * min(above, TWELFTHS) // TWELFTHS,
            need,
            held // 2,
            min(held, ONE * sites) * need // ONE // 2,
            min(held, ONE * sites, ONE),
            ONE * deputy,
            HALF * sites,
            block * (HALF + min(held, ONE)),
        )
        row = sheet.items[colour]
        place = write(row, 0, standing)
        place = write(
            row, place, tenure(state, census, seat, hidden, colour, need, min(rounds, 12))
        )
        place = write(row, place, wars(state, census, seat, hidden, colour, need, next_up))
        write(row, place, openings(state, census, seat, hidden, colour))

    market = state.homes[seat, TRADER]
    trade = 0 if market == NOWHERE else FAR - census.to_treasure[market]
    stocked = market != NOWHERE and census.treasures[market] > 0
    hoard = merger = catastrophes = 0
    for kingdom in range(state.kingdom_count):
        if census.rulers[kingdom, TRADER] == NOBODY and census.treasures[kingdom]:
            hoard += (census.treasures[kingdom] - 1) * (census.foothold[kingdom] > 0)
            if stocked:
                merger = max(merger, FAR - census.apart[market, kingdom])
    for rival in range(state.players):
        catastrophes += state.catastrophes[rival] * (rival != seat)
    context = (
        ONE,
        EIGHTH * level // (2 * TWELFTHS),
        QUARTER * (level_ahead - level) // TWELFTHS,
        EIGHTH * sum(points) // 8,
        QUARTER * treasures,
        ONE * min(state.turn, 100) // 32,
        ONE * min(max(state.turn - 36, 0), 32) // 16,
        ONE * size(occupied(state)) // 64,
        EIGHTH * left,
        ONE * (left <= LAST_TREASURES),
        ONE * (left == LAST_TREASURES + 1),
        ONE * (state.players > 2),
        ONE * (state.players > 3),
        QUARTER * 3 if hidden else HALF * state.hands[seat, RED],
        0 if hidden else QUARTER * (HAND - hand_size(state, seat)),
        HALF * state.catastrophes[seat],
        ONE * (state.catastrophes[seat] > 0),
        ONE * (catastrophes > 0),
        ONE * (active and acting),
        ONE * (active and not acting),
        ONE * follows,
        ONE * acting,
        ONE * next_up,
        ONE * stocked,
        HALF * trade,
        HALF * trade * stocked,
        ONE * (stocked and trade == FAR - 1),
        ONE * (stocked and max(trade, merger) == FAR - 1) * next_up,
        HALF * merger,
        ONE * hoard,
    )
    write(sheet.context, 0, context)
