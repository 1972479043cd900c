"""The rules in a player's words: each option's label and help on a form, and the sentences about a game's rules."""

from typing import NamedTuple

from scorekeeper.core.phrases import counted
from scorekeeper.game.checks.tile_counts import tiles_shown_after_overdraw
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.game.setup import Setup

PRESET_TITLES = {
    "classic": "Box rules",
    "family": "Family",
    "nine-tile": "9-Tile",
    "finish-line": "Finish Line",
    "power-tiles": "Power Tiles",
    "naspa": "Tournament (NASPA)",
    "wespa": "Tournament (WESPA)",
}

_CHALLENGES = {
    "double": "A wrong challenge costs a turn.",
    "single": "A wrong challenge costs nothing.",
    "per-word": "A wrong challenge gives the player {} a word.",
    "per-play": "A wrong challenge gives the player {}.",
    "challenger-pays": "A wrong challenge costs {} points.",
    "void": "Every word is checked as it is played.",
}


def rules_title(setup: Setup) -> str:
    """Return the name of the preset or the saved house rules that the game started from."""
    changed = PRESETS.get(setup.preset, setup.rules).options != setup.rules.options
    title = PRESET_TITLES.get(setup.preset, setup.preset)
    return f"{title}, with changes" if changed else title


def word_list_title(word_list: str | None) -> str:
    return "No word list: the table rules" if word_list is None else f"Word list: {word_list}"


def rule_sentences(rules: Rules) -> list[str]:
    """Return the challenge rule, and then each way in which these rules depart from the box's."""
    box = PRESETS["classic"]
    bingo_differs = rules.changes_from(box).keys() & {"rack_size", "bingo_tiles", "bingo_bonus"}
    # Whether to say it, and what to say.
    sentences = [
        (True, _CHALLENGES[rules.challenge].format(rules.challenge_points)),
        (rules.challenge != "void" and rules.challenge_words == "chosen", "The challenger picks the words."),
        (rules.tiles.name != box.tiles.name, f"{rules.tiles.title} tiles."),
        (rules.board.name != box.board.name, f"{rules.board.name.title()} board."),
        (rules.rack_size != box.rack_size, f"Racks of {rules.rack_size}."),
        (bool(bingo_differs), f"{rules.bingo_tiles} tiles or more add {rules.bingo_bonus}."),
        (rules.finish_line, "Finish Line: the first to their target wins."),
        (rules.power_tiles, "Power Tiles: a 3-point blank and two stars each."),
        (rules.ending == "doubled", "Going out earns double the other racks."),
        (rules.stall == "all-pass-twice", "The game ends when all pass twice."),
        (rules.stall == "six-zeros", "Six scoreless turns end the game."),
        (rules.stall == "none", "Passing never ends the game."),
        (rules.exchange_minimum > 1, f"An exchange needs {rules.exchange_minimum} in the pouch."),
        (rules.tiebreak == "none", "Level scores tie."),
        (rules.counts == "announced", "Announced scores stand."),
        (bool(rules.clock_minutes), f"{rules.clock_minutes} minutes each, then {rules.overtime_points} off a minute."),
        (rules.forfeit != "none", f"Ten minutes over forfeits ({rules.forfeit.upper()})."),
        (rules.resignation == "margin", "Resigning loses by 50 or more."),
    ]
    return [sentence for applies, sentence in sentences if applies]


def overdraw_steps(extra: int, due: int, *, mixed: bool) -> list[str]:
    """Return what a tournament table does when a player has drawn `extra` tiles more than the `due` that were owed."""
    shown = tiles_shown_after_overdraw(extra, due, mixed=mixed)
    pool = "all of the player's tiles" if mixed else f"only the {counted(due + extra, 'new tile')}"
    return [
        "Stop the clock.",
        f"Lay {pool} face down.",
        f"The opponent turns up {shown} of them.",
        f"The opponent puts {extra} of those back in the pouch, and the player keeps the rest. No score changes.",
    ]


class OptionWording(NamedTuple):
    """How a form shows one option. `values` has the title of each choice; a number has none."""

    label: str
    help: str = ""
    values: dict[str, str] = {}  # noqa: RUF012  (never changed)


# The titles of the choices.
_YES_OR_NO = {"no": "No", "yes": "Yes"}
_TILES = {name: each.title for name, each in TILE_SETS.items()}
_PENALTIES = {
    "double": "Costs the challenger a turn",
    "single": "Costs nothing",
    "per-word": "Gives the player points for each word",
    "per-play": "Gives the player points once",
    "challenger-pays": "Costs the challenger points",
    "void": "No challenges: check every word",
}
_CHALLENGED_WORDS = {"all": "All that the play made", "chosen": "Those that the challenger picks"}
_ENDINGS = {"transfer": "Gains what the others lose", "doubled": "Gains double; nobody loses"}
_STALLS = {
    "all-pass": "Everyone passes",
    "all-pass-twice": "Everyone passes twice",
    "six-zeros": "Six turns in a row score nothing",
    "none": "The table says so",
}
_TIEBREAKS = {"before-racks": "The leader before racks wins", "none": "Share the win"}
_SCORES = {"computed": "What the tiles add up to", "announced": "What the player called"}
_RESIGNATIONS = {"plain": "Keeps the score, and cannot win", "margin": "Loses by 50 plus any deficit"}

# Every option of `Rules`, in the order of the form.
OPTION_WORDING = {
    "tiles": OptionWording("Tiles", "The language of your box.", _TILES),
    "board": OptionWording("Board", "", {"standard": "Standard, 15 by 15", "super": "Super, 21 by 21"}),
    "max_seats": OptionWording("Most players", "A team counts as one."),
    "rack_size": OptionWording("Tiles on a rack"),
    "bingo_tiles": OptionWording("Tiles for a bingo", "Laying this many or more in one turn earns the bonus."),
    "bingo_bonus": OptionWording("Bingo bonus"),
    "challenge": OptionWording("Challenging a good word", "A bad word always comes off the board.", _PENALTIES),
    "challenge_points": OptionWording("Challenge points", "Used when a challenge gives or costs points."),
    "challenge_words": OptionWording("Words in a challenge", "", _CHALLENGED_WORDS),
    "ending": OptionWording("Going out", "Counted from the tiles left on the other racks.", _ENDINGS),
    "stall": OptionWording("A stuck game ends when", "", _STALLS),
    "exchange_minimum": OptionWording(
        "Pouch needed to exchange", "No exchange is allowed with fewer tiles than this left."
    ),
    "tiebreak": OptionWording("Level final scores", "Racks are the unplayed tiles counted at the end.", _TIEBREAKS),
    "finish_line": OptionWording("Finish Line", "The first to reach their own target wins.", _YES_OR_NO),
    "power_tiles": OptionWording("Power Tiles", "Each also has a 3-point blank and two stars.", _YES_OR_NO),
    "counts": OptionWording("The score that counts", "The sheet shows both when they differ.", _SCORES),
    "clock_minutes": OptionWording("Minutes on each clock", "0 for no clock."),
    "overtime_points": OptionWording("Points lost a minute over", "A minute counts as soon as it starts."),
    "forfeit": OptionWording(
        "Ten minutes over time",
        "A forfeit needs a game of two.",
        {"none": "Only costs points", "naspa": "Loses the game, NASPA's way", "wespa": "Loses the game, WESPA's way"},
    ),
    "resignation": OptionWording("Resigning", "Losing by a margin needs a game of two.", _RESIGNATIONS),
}
