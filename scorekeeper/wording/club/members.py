"""The list of members in words."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.core.names import name_key
from scorekeeper.core.phrases import counted, joined


def members_added(names: Sequence[str], added: int) -> list[str]:
    """Return what to say once a list is imported: how many of its names were new, and which it repeats."""
    times = Counter(map(name_key, names))
    messages = [f"Added {counted(added, 'member')}."]
    if added < len(times):
        messages[0] += f" {len(times) - added} already on the list."
    first_spellings = {name_key(name): name for name in reversed(names)}
    repeated = [first_spellings[key] for key, count in times.items() if count > 1]
    if len(repeated) > 3:
        repeated = [*repeated[:3], counted(len(repeated) - 3, "other")]
    if repeated:
        advice = "If two people share a name, add the second with an initial."
        messages.append(f"Your list repeats {joined(repeated)}. {advice}")
    return messages
