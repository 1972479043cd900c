"""A change to an event's settings or to an entry, in a director's words, for the log."""

from collections.abc import Callable
from typing import Any

from scorekeeper.core.phrases import counted, joined
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.settings import Gibson, Settings
from scorekeeper.wording.dates import day
from scorekeeper.wording.game.rules import OPTION_WORDING, PRESET_TITLES
from scorekeeper.wording.tournament.labels import TIEBREAK_NAMES
from scorekeeper.wording.tournament.ratings import RATING_SYSTEM_NAMES

_Describe = Callable[[Any, Any], str]  # Takes a field's old and new values, which differ.


def _value(name: str, written: Callable[[Any], str] = str) -> _Describe:
    """Describe a field that may be empty: `team set to Red`, `team from Red to Blue` or `team removed (was Blue)`."""

    def describe(old: Any, new: Any) -> str:
        if old in (None, ""):
            return f"{name} set to {written(new)}"
        if new in (None, ""):
            return f"{name} removed (was {written(old)})"
        return f"{name} from {written(old)} to {written(new)}"

    return describe


def _switch(on: str, off: str) -> _Describe:
    return lambda _, new: on if new else off


def _gibson_rule(old: Gibson | None, new: Gibson | None) -> str:
    if new is None:
        return "the Gibson rule is off"
    places = "first place" if new.places == 1 else f"the first {new.places} places"
    limits = [f"{spread} in {counted(rounds, 'round')}" for rounds, spread in enumerate(new.spreads, 1)]
    limits.append(f"{new.per_round} in each {'further ' if limits else ''}round")
    return f"the Gibson rule is {'now' if old else 'on'} for {places}, and a chaser can close {joined(limits)}"


_SETTINGS: dict[str, _Describe] = {
    "name": _value("name"),
    "date": _value("first day", day),
    "rules": _value("rules", lambda name: PRESET_TITLES.get(name, name)),
    "word_list": _value("word list"),
    "dictionary": _value("paper dictionary"),
    "wins_only": _switch("spread is left out of the ranking", "spread counts in the ranking"),
    "bye_spread": _value("spread for a bye"),
    "forfeit_spread": _value("spread for a forfeit"),
    "absence_spread": _value("spread for an absence"),
    "gibson": _gibson_rule,
    "draw_starts": _switch("the program draws for the start", "the players draw tiles for the start"),
    "club_rated": _switch("it is rated as a local club tournament", "it is rated as a full tournament"),
    "one_prize_each": _switch("a player wins one prize at most", "a player may win several prizes"),
    "keep_apart": _switch("team-mates are kept apart", "team-mates may meet"),
    "director_id": _value("director’s number"),
    "tournament_id": _value("tournament’s number"),
}
_DETAILS: dict[str, _Describe] = {
    "name": _value("name"),
    "rating": _value("rating", lambda rating: str(rating or "unrated")),
    "prize_class": _value("class"),
    "team": _value("team"),
    "games": _value("earlier rated games"),
    "table": _value("fixed table"),
    "player": _switch("linked to another of the club’s players", "no longer linked to one of the club’s players"),
    "member_number": _value("member number"),
    "country": _value("country"),
}


def settings_changes(old: Settings, new: Settings) -> str:
    """Return what differs, such as `spread for a bye from 50 to 75; team-mates are kept apart`."""
    parts = _differences(old, new, _SETTINGS)
    # These three are told by their effect, which other settings have a part in.
    if old.tiebreaks != new.tiebreaks:
        parts.append(f"tiebreaks are now {_tiebreaks(new)} (were {_tiebreaks(old)})")
    if old.rating_system != new.rating_system:
        parts.append(f"rating system set to “{RATING_SYSTEM_NAMES[new.rated_by]}”")
    if old.options != new.options and old.rules == new.rules:
        parts.append(_house_rules(old, new))
    return "; ".join(parts) or "nothing"


def entry_changes(old: PlayerDetails, new: PlayerDetails) -> str:
    """Return what differs, such as `rating from 1894 to 2000; team set to Red`."""
    return "; ".join(_differences(old, new, _DETAILS)) or "nothing"


def _differences(old: object, new: object, describers: dict[str, _Describe]) -> list[str]:
    values = ((describe, getattr(old, name), getattr(new, name)) for name, describe in describers.items())
    return [describe(was, now) for describe, was, now in values if was != now]


def _tiebreaks(settings: Settings) -> str:
    names = (TIEBREAK_NAMES[name] if name == "buchholz" else TIEBREAK_NAMES[name].lower() for name in settings.order)
    return ", then ".join(names) or "none"


def _house_rules(old: Settings, new: Settings) -> str:
    was, now = old.game_rules.options, new.game_rules.options
    changed = [f"“{OPTION_WORDING[name].label}”" for name in now if name in OPTION_WORDING and was[name] != now[name]]
    return f"house rules changed in {joined(changed)}" if changed else "house rules changed"
