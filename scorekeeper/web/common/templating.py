"""The filters, tests and globals that every template can use."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask
from jinja2 import FileSystemLoader
from jinja2.ext import Extension
from jinja2.runtime import Context
from markupsafe import Markup, escape

from scorekeeper.core.phrases import counted, joined, signed, the_list
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine
from scorekeeper.game.equipment.board import BoardLayout, Square, column_name, square_name
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.store.db.database import new_id
from scorekeeper.web.common import navigation
from scorekeeper.web.common.access import link_for
from scorekeeper.web.common.edition import Edition, is_offered
from scorekeeper.wording.dates import ago, day, moment, time_of_day
from scorekeeper.wording.game import handicaps, narration, results, rules

_ROLES = {"director": "Director", "scorer": "Scorer", "table": "One table", "judge": "Word judge", "viewer": "Viewer"}
# A long run of digits is part of a name, and must be free to wrap.
_FIGURE = re.compile(r"((?<!\S)[-+−]?\d[-−–:.,\d]{0,12}(?!\S))")


@lru_cache(maxsize=4096, typed=True)  # The players' cards say the same things again after every slip.
def whole_figures(text: str) -> Markup:
    """Return markup in which no line breaks inside a figure, such as `412–377`, `-254` or `19:05:12`."""
    pieces = _FIGURE.split(text)  # Every second piece is a figure.
    unbroken = Markup('<span class="unbroken">{}</span>')
    return Markup().join(unbroken.format(piece) if at % 2 else piece for at, piece in enumerate(pieces))


@lru_cache(maxsize=8)
def squares_of(layout: BoardLayout) -> list[list[tuple[Square, Markup, Markup]]]:
    """Return each square with its name and its premium's label, row by row. Every viewer's page needs them."""
    rows = [[(row, column) for column in range(layout.size)] for row in range(layout.size)]
    return [[(each, escape(square_name(each)), escape(layout.premium(each).label)) for each in row] for row in rows]


class _Unindented(Extension):
    """Drops a template's indentation as it is compiled, so that the indentation adds nothing to a page's weight."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class _ContextThatStandsAside(Context):
    """Lets turns go first while a long page is drawn, at each call of a macro or a function."""

    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        let_others_run()
        return super().call(function, *args, **kwargs)


def init_app(app: Flask, edition: Edition) -> None:
    if edition.templates:
        usual = Path(app.root_path) / "templates"
        app.jinja_loader = FileSystemLoader([usual / edition.templates, usual])
    app.jinja_env.add_extension(_Unindented)
    app.jinja_env.context_class = _ContextThatStandsAside
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for function in (ago, counted, day, joined, moment, signed, the_list, time_of_day, whole_figures):
        app.add_template_filter(function)
    app.jinja_env.filters.update(plain=plain_word, role_title=_ROLES.get, thousands="{:,}".format)
    app.jinja_env.tests.update(
        challenge=lambda line: isinstance(line, ChallengeLine),
        play=lambda line: isinstance(line, PlayLine),
    )
    navigation.init_app(app)
    app.jinja_env.globals.update(column_name=column_name, squares_of=squares_of)
    app.jinja_env.globals.update(narration=narration, result_words=results, handicap_words=handicaps, rule_words=rules)
    app.jinja_env.globals.update(is_offered=is_offered, may=link_for, new_id=new_id)
