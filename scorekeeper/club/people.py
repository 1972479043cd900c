"""Who is who. A merge only points one record at another, so each keeps its own games and can be parted again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.core.errors import RuleError
from scorekeeper.core.names import name_key

MemberStatus = Literal["member", "guest", "retired"]


class Profile(NamedTuple):
    """One record of a player. It is not `listed` while only imported games have named it."""

    id: str
    name: str
    guest: bool = True
    retired: bool = False
    listed: bool = True
    merged_into: str | None = None


@dataclass(frozen=True, eq=False)
class Person:
    """Someone under their present name, with the records merged into theirs and the names that they had before."""

    id: str
    name: str
    status: MemberStatus
    listed: bool
    merged: tuple[Profile, ...]
    former_names: tuple[str, ...]

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *(card.id for card in self.merged))

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *(card.name for card in self.merged), *self.former_names)


class PlayerDirectory:
    """Everyone, found by the id of any of their records or by any of their names."""

    def __init__(self, cards: Iterable[Profile], former_names: Iterable[tuple[str, str]] = ()) -> None:
        """`former_names` are pairs of a record's id and a name."""
        by_id = {card.id: card for card in cards}
        merged, former = defaultdict(list), defaultdict(list)
        for card in by_id.values():
            kept = card
            while kept.merged_into:
                kept = by_id[kept.merged_into]
            merged[kept].extend([] if kept is card else [card])
        for card_id, name in former_names:
            former[card_id].append(name)
        people = [_person(kept, others, former) for kept, others in merged.items()]
        self.everyone = sorted(people, key=lambda person: person.name.casefold())
        self._by_id = {card_id: person for person in people for card_id in person.ids}
        self._by_name = {name_key(name): person for person in people for name in person.names}

    def __getitem__(self, card_id: str) -> Person:
        return self._by_id[card_id]

    def __contains__(self, card_id: str) -> bool:
        return card_id in self._by_id

    @property
    def listed(self) -> list[Person]:
        return [person for person in self.everyone if person.listed]

    def find(self, name: str) -> Person | None:
        return self._by_name.get(name_key(name))

    def name_for(self, card_id: str, typed: str) -> str:
        """A name once typed for a record, unless it has since been given up: then the person's present one."""
        return typed if self.find(typed) is self[card_id] else self[card_id].name

    def check_different(self, names: Sequence[str], fields: Sequence[str]) -> None:
        """Refuse one person twice at a table, under whichever names. The fault lies in the second one's field."""
        seen: dict[Person | str, str] = {}
        for name, field in zip(names, fields, strict=True):
            who = self.find(name) or name_key(name)
            if who in seen:
                twice = f"{name} is here twice. If they are two people, add an initial to one of them."
                same = f"{seen[who]} and {name} are the same person."
                raise RuleError("bad-setup", twice if name_key(seen[who]) == name_key(name) else same, field=field)
            if who:
                seen[who] = name


def _person(kept: Profile, merged: Sequence[Profile], former: dict[str, list[str]]) -> Person:
    cards = (kept, *merged)
    status: MemberStatus = "retired" if kept.retired else "guest" if all(card.guest for card in cards) else "member"
    names = tuple(name for card in cards for name in former.get(card.id, ()))
    return Person(kept.id, kept.name, status, any(card.listed for card in cards), tuple(merged), names)
