"""What the options of a tsh configuration mean for an event's settings and its divisions' plans."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from scorekeeper.core.codec import from_json, to_json
from scorekeeper.core.errors import FileError, MalformedError
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.formats.text_files import checked_name
from scorekeeper.formats.tsh.config import TshConfig
from scorekeeper.tournament.fields import MAX_ROUNDS
from scorekeeper.tournament.plans.caps import with_caps
from scorekeeper.tournament.settings import RoundPlan, Settings

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# A realm is tsh's name for a federation's defaults. These have a bye of their own; any other has 50.
_REALM_BYES = {"absp": 100, "ken": 100, "thai": 100, "wespa": 100}


def configured_settings(settings: Settings, config: TshConfig, warnings: list[str]) -> Settings:
    """Return the settings with all that the configuration says of them."""
    realm = _text(config, "realm").lower()
    settings = replace(settings, bye_spread=_REALM_BYES.get(realm, settings.bye_spread))
    settings = _with_rating_system(settings, _text(config, "rating_system").lower() or realm)
    for name, (setting, read) in _OPTIONS.items():
        if option := config.option(name):
            try:
                changed = to_json(settings) | {setting: read(option.values or [""])}
                settings = from_json(Settings, changed, "settings")
            except (ValueError, MalformedError):
                warnings.append(f"Line {option.line}: {name} cannot be read. Set it in the event's options.")
    return settings


def configured_plan(config: TshConfig, division: str, paired: int, warnings: list[str]) -> tuple[RoundPlan, ...]:
    """Return a division's plan: `max_rounds` rounds, or the `paired` ones if that is more, each with its cap."""
    planned = _numbers(config, "max_div_rounds", division, warnings, highest=MAX_ROUNDS)
    planned = planned or _numbers(config, "max_rounds", division, warnings, highest=MAX_ROUNDS)
    caps = _numbers(config, "spread_cap", division, warnings)
    caps = caps or _numbers(config, "standings_spread_cap", division, warnings)
    plan = [RoundPlan()] * max([paired, *planned[:1]])
    return with_caps(plan, [cap if 0 < cap <= MAX_POINTS else None for cap in caps])


def division_name(config: TshConfig, written: str) -> str:
    """Return a division's label if it has one, or else its name. tsh shows a letter as a capital."""
    label = config.options.get(("division_label", written.upper()))
    name = " ".join(label.values or ()) if label else ""
    return checked_name(name or (written.upper() if len(written) == 1 else written), None, "division")


def _text(config: TshConfig, name: str) -> str:
    option = config.option(name) or next((each for (key, _), each in config.options.items() if key == name), None)
    return " ".join(option.values or ()) if option else ""


def _numbers(config: TshConfig, name: str, division: str, warnings: list[str], highest: int = 10**9) -> list[int]:
    option = config.option(name, division)
    if option is None:
        return []
    values = option.values
    if values is None or not all(re.fullmatch("[0-9]{1,9}", each) and int(each) <= highest for each in values):
        warning = f"Line {option.line}: {name} cannot be read. Set it with the division's rounds."
        warnings += [warning] * (warning not in warnings)
        return []
    return list(map(int, values))


def _with_rating_system(settings: Settings, system: str) -> Settings:
    if system.startswith(("nsa", "naspa")):
        return replace(settings, rating_system="naspa", club_rated="lct" in system)
    if system == "absp":
        return replace(settings, rating_system="absp", rules="wespa")
    if system == "wespa":
        return replace(settings, rating_system="none", rules="wespa")
    return replace(settings, rating_system="none") if system else settings


def _first_day(values: Sequence[str]) -> str:
    """Return the first day of a date such as `May 2-3, 2026`, `2nd May 2026` or `2026-05-02`, or raise ValueError."""
    text = " ".join(values).lower()
    if figures := re.search(r"(\d{4})[./-](\d\d?)[./-](\d\d?)", text):
        return date(*map(int, figures.groups())).isoformat()
    if figures := re.search(r"(\d\d?)[./-](\d\d?)[./-](\d{4})", text):
        one, other, year = map(int, figures.groups())
        if one != other and max(one, other) <= len(_MONTHS):
            raise ValueError("Either figure could be the month.")
        return date(year, min(one, other), max(one, other)).isoformat()
    parts = [re.search(each, text) for each in (r"\d{4}", rf"\b({'|'.join(_MONTHS)})", r"(?<!\d)\d\d?(?!\d)")]
    written_year, month, day = (part[0] if part else "" for part in parts)
    return date(int(written_year), _MONTHS.index(month) + 1, int(day)).isoformat()


def _one_text(values: Sequence[str]) -> str:
    try:
        return checked_name(" ".join(values), None)
    except FileError as error:
        raise ValueError(error.cause) from None


def _one_number(values: Sequence[str]) -> int:
    return int(" ".join(values))


# For each option: the setting that it gives, and how its values are read. The last four are Scorekeeper's own.
_OPTIONS: dict[str, tuple[str, Callable[[Sequence[str]], Any]]] = {
    "event_name": ("name", _one_text),
    "event_date": ("date", _first_day),
    "bye_spread": ("bye_spread", _one_number),
    "director_id": ("director_id", _one_text),
    "tournament_id": ("tournament_id", _one_text),
    "forfeit_spread": ("forfeit_spread", _one_number),
    "absence_spread": ("absence_spread", _one_number),
    "tiebreaks": ("tiebreaks", lambda values: list(dict.fromkeys(values))),
    "wins_only": ("wins_only", lambda values: bool(_one_number(values))),
}
