"""The club's saved rules."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, HiddenField, StringField
from wtforms.validators import DataRequired, Length

from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.names import name_key
from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.game.setup import preset_rules
from scorekeeper.store.db import settings
from scorekeeper.store.games import house_rules
from scorekeeper.web.common.forms import refusals_shown_on
from scorekeeper.web.games.forms.options import OptionsForm, as_typed

blueprint = Blueprint("house_rules", __name__, url_prefix="/house-rules")


class HouseRulesForm(OptionsForm):
    name = StringField("Name", [DataRequired("Give these rules a name."), Length(max=MAX_NAME)])
    default = BooleanField("Offer these rules first for every new game")
    # The saved rules that the form was opened on, if any, and whether they were the default then.
    changing = HiddenField()
    was_default = HiddenField()

    @property
    def new_default(self) -> bool | None:
        """The tick, if it was changed on this form. One that was left alone changes no default."""
        return None if self.default.data == bool(self.was_default.data) else bool(self.default.data)


@blueprint.get("")
def index() -> ResponseReturnValue:
    removed = request.args.get("removed", "")
    return render_template(
        "games/house_rules/index.html",
        saved=house_rules.saved_rules(),
        default=house_rules.default_rules(),
        presets=PRESETS,
        removed=removed if house_rules.can_restore(removed) else None,
    )


def _opened_form() -> HouseRulesForm:
    """The form for changing the saved rules that the address names, or for a new set that starts from a preset."""
    like, default = request.args.get("like", ""), house_rules.default_rules()
    saved = house_rules.current_rules_name(like)
    rules = preset_rules(saved or like or default, house_rules.all_rules())
    is_default = saved == default
    return HouseRulesForm(
        data=as_typed(rules), name=saved, changing=saved, default=is_default, was_default="yes" if is_default else ""
    )


def _save(form: HouseRulesForm) -> None:
    name = str(form.name.data)
    # The Replace button carries the name that was asked about, so the answer lapses if the name is changed.
    replace = name_key(request.form.get("replace", "")) == name_key(name)
    rules = Rules().with_options(form.changes())
    house_rules.save_rules(name, rules, default=form.new_default, changing=form.changing.data or "", replace=replace)


@blueprint.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    form = HouseRulesForm(request.form) if request.method == "POST" else _opened_form()
    form.require_values()
    if request.method == "POST" and form.validate():
        try:
            with refusals_shown_on(form):
                _save(form)
                flash(f"Saved {form.name.data}. Games already begun keep their rules.")
                return redirect(url_for(".index"), 303)
        except house_rules.NameInUseError as error:
            in_use = {
                "name": error.name,
                "rules": house_rules.saved_rules().get(error.name),
                "is_default": error.name == house_rules.default_rules(),
            }
            return render_template("games/house_rules/edit.html", form=form, in_use=in_use), 409
    return render_template("games/house_rules/edit.html", form=form), 422 if form.errors else 200


@blueprint.post("/default")
def make_default() -> ResponseReturnValue:
    name = request.form.get("name", "")
    name = house_rules.current_rules_name(name) or name
    preset_rules(name, house_rules.all_rules())
    settings.put("default_rules", name)
    return redirect(url_for(".index"), 303)


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    name = request.form.get("name", "")
    house_rules.remove_rules(name)
    if not house_rules.can_restore(name):
        flash("Nothing was removed: those rules no longer have that name.")
        return redirect(url_for(".index"), 303)
    return redirect(url_for(".index", removed=name), 303)


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    name = request.form.get("name", "")
    if house_rules.restore_rules(name):
        flash(f"Put back {name}.")
    else:
        flash("Nothing more to undo: those rules are back already, or others have been saved under their name.")
    return redirect(url_for(".index"), 303)
