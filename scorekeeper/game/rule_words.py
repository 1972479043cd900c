"""The rules of one game in a player's words, worked out from its options alone."""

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
_STALLS = {
    "all-pass-twice": "The game ends when all pass twice.",
    "six-zeros": "Six scoreless turns end the game.",
    "none": "Passing never ends the game.",
}


def rules_title(setup: Setup) -> str:
    """The name of the preset or the saved house rules that the game started from."""
    changed = PRESETS.get(setup.preset, setup.rules).options != setup.rules.options
    return PRESET_TITLES.get(setup.preset, setup.preset) + (", with changes" if changed else "")


def word_list_title(word_list: str | None) -> str:
    return "No word list: the table rules" if word_list is None else f"Word list: {word_list}"


def rule_sentences(rules: Rules) -> list[str]:
    """The challenge rule, and then each way in which these rules depart from the box's."""
    box, challenges = PRESETS["classic"], rules.challenge != "void"
    sentences = [
        (True, _CHALLENGES[rules.challenge].format(rules.challenge_points)),
        (challenges and rules.challenge_words == "chosen", "The challenger picks the words."),
        (rules.tiles.name != box.tiles.name, f"{rules.tiles.title} tiles."),
        (rules.board.name != box.board.name, f"{rules.board.name.title()} board."),
        (rules.rack_size != box.rack_size, f"Racks of {rules.rack_size}."),
        (
            (rules.rack_size, rules.bingo_tiles, rules.bingo_bonus)
            != (box.rack_size, box.bingo_tiles, box.bingo_bonus),
            f"{rules.bingo_tiles} tiles or more add {rules.bingo_bonus}.",
        ),
        (rules.finish_line, "Finish Line: the first to their target wins."),
        (rules.power_tiles, "Power Tiles: a 3-point blank and two stars each."),
        (rules.ending == "doubled", "Going out earns double the other racks."),
        (rules.stall in _STALLS, _STALLS.get(rules.stall, "")),
        (rules.exchange_minimum > 1, f"An exchange needs {rules.exchange_minimum} in the pouch."),
        (rules.tiebreak == "none", "Level scores tie."),
        (rules.counts == "announced", "Announced scores stand."),
        (bool(rules.clock_minutes), f"{rules.clock_minutes} minutes each, then {rules.overtime_points} off a minute."),
        (rules.forfeit != "none", f"Ten minutes over forfeits ({rules.forfeit.upper()})."),
        (rules.resignation == "margin", "Resigning loses by 50 or more."),
    ]
    return [sentence for applies, sentence in sentences if applies]
