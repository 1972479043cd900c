"""Who is who in the club.

Each name that is typed gets a stored profile, and games belong to profiles. Merging only points one profile at another,
so each keeps its own games and the merge can be taken back. A person is a profile with all those merged into it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.core.errors import NotFoundError, RuleError
from scorekeeper.core.names import name_key

MemberStatus = Literal["member", "guest", "retired"]


class Profile(NamedTuple):
    """One stored player. A profile is not `listed` while only imported games have named it."""

    id: str
    name: str
    guest: bool = True
    retired: bool = False
    listed: bool = True
    merged_into: str | None = None


@dataclass(frozen=True, eq=False)
class Person:
    """Someone under their present name, with the profiles merged into theirs and the names that they had before."""

    id: str
    name: str
    status: MemberStatus
    listed: bool
    merged: tuple[Profile, ...]
    former_names: tuple[str, ...]

    @property
    def ids(self) -> tuple[str, ...]:
        """The ids of all their profiles."""
        return (self.id, *(profile.id for profile in self.merged))

    @property
    def names(self) -> tuple[str, ...]:
        """Every name that finds them."""
        return (self.name, *(profile.name for profile in self.merged), *self.former_names)


class PlayerDirectory:
    """Everyone, found by the id of any of their profiles or by any of their names."""

    def __init__(self, profiles: Iterable[Profile], former_names: Iterable[tuple[str, str]] = ()) -> None:
        """`former_names` are pairs of a profile's id and a name that it had."""
        names_by_id = defaultdict(list)
        for profile_id, name in former_names:
            names_by_id[profile_id].append(name)
        people = [_person(kept, merged, names_by_id) for kept, merged in _group_merged(profiles).items()]
        self.everyone = sorted(people, key=lambda person: person.name.casefold())
        self._by_id = {profile_id: person for person in people for profile_id in person.ids}
        self._by_name = {name_key(name): person for person in people for name in person.names}

    def __getitem__(self, profile_id: str) -> Person:
        try:
            return self._by_id[profile_id]
        except KeyError:
            raise NotFoundError("There is no such player.") from None

    @property
    def listed(self) -> list[Person]:
        """Those on the club's list: members, guests and the retired."""
        return [person for person in self.everyone if person.listed]

    def find(self, name: str) -> Person | None:
        return self._by_name.get(name_key(name))

    def name_for(self, profile_id: str, typed: str) -> str:
        """Return the name once typed for a profile if it still finds that person, or else their present name."""
        person = self[profile_id]
        return typed if self.find(typed) is person else person.name

    def check_different(self, names: Sequence[str], fields: Sequence[str]) -> None:
        """Refuse one person twice at a table, under whichever names. The error names the second one's field."""
        seen: dict[Person | str, str] = {}
        for name, field in zip(names, fields, strict=True):
            who = self.find(name) or name_key(name)
            if who in seen:
                if name_key(seen[who]) == name_key(name):
                    message = f"{name} is here twice. If they are two people, add an initial to one of them."
                else:
                    message = f"{seen[who]} and {name} are the same person."
                raise RuleError("bad-setup", message, field=field)
            if who:
                seen[who] = name


def _group_merged(profiles: Iterable[Profile]) -> dict[Profile, list[Profile]]:
    """Return each profile that is not merged, with those that are merged into it, directly or through others."""
    by_id = {profile.id: profile for profile in profiles}
    groups: dict[Profile, list[Profile]] = {}
    for profile in by_id.values():
        kept = profile
        while kept.merged_into:
            kept = by_id[kept.merged_into]
        merged = groups.setdefault(kept, [])
        if kept is not profile:
            merged.append(profile)
    return groups


def _person(kept: Profile, merged: Sequence[Profile], former_names: Mapping[str, list[str]]) -> Person:
    profiles = (kept, *merged)
    status: MemberStatus = "member"
    if kept.retired:
        status = "retired"
    elif all(profile.guest for profile in profiles):
        status = "guest"
    listed = any(profile.listed for profile in profiles)
    names = tuple(name for profile in profiles for name in former_names.get(profile.id, ()))
    return Person(kept.id, kept.name, status, listed, tuple(merged), names)


SAMPLE_GAME_PLAYERS = ("Ann (sample)", "Ben (sample)")

_RATINGS = {
    "A": {"Ada": 1912, "Bo": 1850, "Cleo": 1788, "Dev": 1731, "Edie": 1690, "Femi": 1644, "Gus": 1602, "Hana": 1555},
    "B": {"Ivo": 1420, "Juno": 1366, "Kit": 1290, "Lola": 1215, "Milo": 1104, "Nia": 980, "Otto": 0},
}
# Each division's players, with their ratings.
SAMPLE_EVENT_ROSTER = {
    division: {f"{name} (sample)": rating for name, rating in ratings.items()} for division, ratings in _RATINGS.items()
}

# Playing a game never puts one of these on the club's list.
SAMPLE_PLAYERS = frozenset(SAMPLE_GAME_PLAYERS).union(*SAMPLE_EVENT_ROSTER.values())
