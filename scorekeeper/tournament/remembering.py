"""Working a thing out once. An event and its rounds never change, so what follows from one can be kept with it."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_MOST_KEPT = 4  # Answers of one function about one value.


def remembered(work: F) -> F:
    """Keep a function's last few answers in its first argument, a frozen dataclass, as `cached_property` would.

    The other arguments must be hashable and given by position. Callers share an answer, so none may change it.
    """
    name = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def recall(value: object, *arguments: Hashable) -> Any:
        kept = vars(value).setdefault(name, {})
        answer = kept.get(arguments)
        if answer is None:
            answer = work(value, *arguments)
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            kept[arguments] = answer
        return answer

    return cast(F, recall)
