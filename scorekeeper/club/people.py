"""Who is who in the club, and whom a typed name means or might mean.

Each name that is typed gets a stored profile, and games belong to profiles. Merging only points one profile at another,
so each keeps its own games and the merge can be taken back. A person is a profile with all those merged into it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from scorekeeper.core.errors import NotFoundError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.core.near_names import MAX_SUGGESTIONS, name_likeness, name_words

MemberStatus = Literal["member", "guest", "retired"]

# The players of the sample game, and each division of the sample event with its ratings. Playing a game never puts one
# of them on the club's list.
SAMPLE_GAME_PLAYERS = ("Ann (sample)", "Ben (sample)")
_RATINGS = {
    "A": {"Ada": 1912, "Bo": 1850, "Cleo": 1788, "Dev": 1731, "Edie": 1690, "Femi": 1644, "Gus": 1602, "Hana": 1555},
    "B": {"Ivo": 1420, "Juno": 1366, "Kit": 1290, "Lola": 1215, "Milo": 1104, "Nia": 980, "Otto": 0},
}
SAMPLE_EVENT_ROSTER = {
    division: {f"{name} (sample)": rating for name, rating in ratings.items()} for division, ratings in _RATINGS.items()
}
SAMPLE_PLAYERS = frozenset(SAMPLE_GAME_PLAYERS).union(*SAMPLE_EVENT_ROSTER.values())


class Profile(NamedTuple):
    """One stored player. A profile is not `listed` while only imported games have named it."""

    id: str
    name: str
    guest: bool = True
    retired: bool = False
    listed: bool = True
    merged_into: str | None = None
    group_name: str = ""  # Groups are seated and ranked apart. Most clubs have none.


class PlayerUse(Enum):
    """Something that refers to a profile, and so keeps it from being deleted."""

    LADDER = auto()  # A result that counts.
    RESULT = auto()  # One that is friendly or taken back.
    GAME = auto()
    TABLE = auto()
    EVENT = auto()
    MERGE = auto()


class Person:
    """Someone under their present name, with the profiles `merged` into theirs and the names that they had before."""

    def __init__(self, kept: Profile, merged: Sequence[Profile], former_names: Mapping[str, list[str]]) -> None:
        profiles = (kept, *merged)
        self.id = kept.id
        self.name = kept.name
        self.group = next((profile.group_name for profile in profiles if profile.group_name), "")
        self.merged = merged
        self.ids = [profile.id for profile in profiles]
        self.former_names = [name for profile in profiles for name in former_names.get(profile.id, ())]
        self.names = [profile.name for profile in profiles] + self.former_names  # Every name that finds them.
        self.listed = any(profile.listed for profile in profiles)
        standing: MemberStatus = "guest" if all(profile.guest for profile in profiles) else "member"
        self.status: MemberStatus = "retired" if kept.retired else standing


class PlayerDirectory:
    """Everyone, found by the id of any of their profiles or by any of their names."""

    def __init__(self, profiles: Iterable[Profile], former_names: Iterable[tuple[str, str]] = ()) -> None:
        """`former_names` are pairs of a profile's id and a name that it had."""
        names_by_id = defaultdict(list)
        for profile_id, name in former_names:
            names_by_id[profile_id].append(name)
        people = [Person(kept, merged, names_by_id) for kept, merged in _group_merged(profiles).items()]
        self.everyone = sorted(people, key=lambda person: person.name.casefold())
        self.listed = [person for person in self.everyone if person.listed]  # Members, guests and the retired.
        self.groups = sorted({person.group for person in self.everyone if person.group}, key=str.casefold)
        self._by_id = {profile_id: person for person in people for profile_id in person.ids}
        self._by_name = {name_key(name): person for person in people for name in person.names}

    def __getitem__(self, profile_id: str) -> Person:
        if profile_id not in self._by_id:
            raise NotFoundError("There is no such player.")
        return self._by_id[profile_id]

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
                message = f"{seen[who]} and {name} are the same person."
                if name_key(seen[who]) == name_key(name):
                    message = f"{name} is here twice. If they are two people, add an initial to one of them."
                raise RuleError("bad-setup", message, field=field)
            if who:
                seen[who] = name

    def check_rename(self, person: Person, name: str) -> None:
        """Refuse a new name that is someone else's, or that of a profile merged into this person."""
        holder = self.find(name)
        if holder and holder is not person:
            message = f"That name is taken by {holder.name}. If they are one person, merge them."
            raise RuleError("name-taken", message, field="name")
        if any(name_key(profile.name) == name_key(name) for profile in person.merged):
            message = "That is the name of a record merged into this one. Take the merge back, and merge the other way."
            raise RuleError("name-taken", message, field="name")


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


class NameMatcher:
    """Compares a typed name with every name of some people."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._names = {person: [name_words(name) for name in person.names] for person in people}

    def near(self, name: str) -> list[Person]:
        """Return those whom the name might mean: the likeliest first, and a member before a guest."""
        typed = name_words(name)
        likeness = {
            person: max(name_likeness(typed, known) for known in names) for person, names in self._names.items()
        }
        similar = [person for person in likeness if likeness[person]]
        return sorted(similar, key=lambda person: (-likeness[person], person.status != "member"))[:MAX_SUGGESTIONS]
