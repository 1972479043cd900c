"""Random legal games over every option, for property tests."""

import contextlib
from random import Random

from hypothesis import strategies as st

from scorekeeper.game import (
    Adjust,
    Challenge,
    Correct,
    Exchange,
    Finish,
    Overtime,
    Pass,
    Play,
    Points,
    Redo,
    Reopen,
    Resign,
    RuleError,
    Seat,
    Sign,
    Star,
    TilesLeft,
    Undo,
    new_game,
)
from scorekeeper.game.equipment.board import ACROSS, DOWN, moved, position_name
from scorekeeper.game.equipment.tiles import BLANK, Tile, spell
from scorekeeper.game.rules import CHOICES, PRESETS, SWITCHES
from scorekeeper.game.setup import TARGETS

OPTIONS = {
    **{name: st.sampled_from(list(values)) for name, values in CHOICES.items()},
    **{name: st.booleans() for name in SWITCHES},
    "max_seats": st.integers(2, 4),
    "rack_size": st.integers(3, 10),
    "bingo_tiles": st.integers(3, 9),
    "bingo_bonus": st.integers(0, 60),
    "challenge_points": st.integers(0, 10),
    "exchange_minimum": st.integers(0, 9),
    "clock_minutes": st.none() | st.integers(1, 30),
    "overtime_points": st.integers(0, 10),
}
PEOPLE = ["Ann", "Zoë <b>Łuk", "Борис & Co", "=Eli", "Dee O'Day", "Cy", "Fay", "Gus"]


class MostWords:
    """A word list that lacks about one word in eight, always the same ones."""

    def __contains__(self, word):
        return sum(map(ord, word)) % 8 != 0


@st.composite
def new_games(draw, seats=None, rules=None, **fixed):
    preset = rules or draw(st.sampled_from(list(PRESETS)))
    options = draw(st.fixed_dictionaries({}, optional=OPTIONS)) | fixed
    count = seats or draw(st.integers(2, 4))
    if count > 2:
        options |= {"max_seats": 4, "forfeit": "none", "resignation": "plain"}
    seated = [
        Seat(tuple(PEOPLE[seat::4][: draw(st.integers(1, 2))]), draw(st.sampled_from(list(TARGETS))))
        for seat in range(count)
    ]
    return new_game(preset, seated, options, word_list="club")


@st.composite
def games(draw, by_points=True, **fixed):
    """A game at any stage. `seats`, `rules` and any option can be fixed; `by_points=False` leaves out such turns."""
    game, random = draw(new_games(**fixed)), Random(draw(st.integers(0, 2**32)))
    for _ in range(draw(st.sampled_from([0, 3, 15, 40, 90]))):
        with contextlib.suppress(RuleError):
            game = game.enter(some_entry(game, random, by_points), MostWords())
    return game


def some_entry(game, random, by_points=True):
    """An entry that is well formed, and more often than not legal."""
    roll = random.random()
    if roll < 0.05:
        return random.choice([Undo(), Undo(), Redo(), Sign(), Reopen("Recounted")])
    if roll < 0.10:
        start = random.randint(max(0, len(game.actions) - 5), len(game.actions))
        stop = min(len(game.actions), start + random.randint(0, 1))
        new = [some_action(game.state_after(start), random, by_points)] * random.randint(0, 1)
        return Correct(start, stop, tuple(new), confirmed=random.choice([None, True]))
    return some_action(game.state, random, by_points)


def some_action(state, random, by_points=True):
    seat, roll = random.randrange(len(state.points)), random.random()
    if (state.status == "ending" and roll < 0.6) or roll < 0.005:
        return Finish(random.choice([None, *[leftovers(state, random)] * 4]), confirmed=True)
    if roll < 0.62 and state.board_known:
        return some_play(state, random)
    if roll < 0.62 or (roll < 0.625 and by_points):
        return Points(random.randint(0, 90), random.choice([None, "SAL"]), power_blank=random.random() < 0.1 or None)
    choices = {
        Pass(): 12,
        Exchange(random.randint(1, 4)): 4,
        Challenge(seat, ruling=random.choice([None, "valid", "invalid"])): 14,
        Adjust(seat, random.randint(-20, 20), "Agreed at the table"): 2,
        Overtime(seat, random.choice([0, 30, 61, 200, 200, 601])): 1,
        Star(seat, "Our own rule", random.choice([0, 10]), random.random() < 0.5): 3,
        Resign(seat): 0.3,
        TilesLeft(max(0, state.pouch - random.randint(0, 40)), state.racks): 1,
    }
    return random.choices(list(choices), list(choices.values()))[0]


def leftovers(state, random):
    unseen = list(state.unseen.elements())
    random.shuffle(unseen)
    return tuple(spell(unseen.pop() for _ in range(min(held, len(unseen)))) for held in state.racks)


def some_play(state, random):
    """Unseen tiles laid from the centre, or from beside a tile on the board."""
    layout, step = state.rules.board, random.choice([ACROSS, DOWN])
    anchor = random.choice(sorted(state.board) or [layout.centre])
    square = moved(anchor, step, -random.randint(0, 2 if state.board else 1))
    unseen = list(state.unseen.elements()) or [BLANK]
    faces = random.sample(unseen, min(len(unseen), random.randint(1, state.racks[state.turn] or 1)))
    alphabet = state.rules.tiles.alphabet
    tiles = [Tile(random.choice(alphabet), "blank") if face == BLANK else Tile(face) for face in faces]
    if state.power_blanks[state.turn] and random.random() < 0.2:
        tiles.append(Tile(random.choice(alphabet), "power"))
    square = max(square[0], 0), max(square[1], 0)
    at, word = position_name(square, step), ""
    while tiles and layout.holds(square):
        word += "." if square in state.board else str(tiles.pop())
        square = moved(square, step)
    return Play(at, word, announced=random.choice([None, None, None, random.randint(0, 60)]))
