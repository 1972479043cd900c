"""The club's saved rules."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, StringField
from wtforms.validators import InputRequired, Length

from scorekeeper.game.fields import MAX_NAME
from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.game.setup import preset_rules
from scorekeeper.store import house_rules, settings
from scorekeeper.web.forms import refusals_shown_on
from scorekeeper.web.forms.options import OptionsForm, as_typed

blueprint = Blueprint("house_rules", __name__, url_prefix="/house-rules")


class HouseRulesForm(OptionsForm):
    name = StringField("Name", [InputRequired("Give these rules a name."), Length(max=MAX_NAME)])
    default = BooleanField("Offer these rules first for every new game")


@blueprint.get("")
def index() -> ResponseReturnValue:
    saved, default = house_rules.saved_rules(), house_rules.default_rules()
    return render_template("house_rules/index.html", saved=saved, default=default, presets=PRESETS)


@blueprint.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    base = request.args.get("like") or house_rules.default_rules()
    name = base if base in house_rules.saved_rules() and "like" in request.args else ""
    typed = as_typed(preset_rules(base, house_rules.all_rules()))
    form = HouseRulesForm(request.form or None, data=typed, name=name, default=name == house_rules.default_rules())
    form.require_values()
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            rules = Rules().with_options(form.changes())
            house_rules.save_rules(str(form.name.data), rules, default=form.default.data)
            flash(f"Saved {form.name.data}. Games already begun keep their rules.")
            return redirect(url_for(".index"), 303)
    return render_template("house_rules/edit.html", form=form), 422 if form.errors else 200


@blueprint.post("/default")
def make_default() -> ResponseReturnValue:
    preset_rules(name := request.form.get("name", ""), house_rules.all_rules())
    settings.put("default_rules", name)
    return redirect(url_for(".index"), 303)


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    preset_rules(name := request.form.get("name", ""), house_rules.all_rules())
    house_rules.remove_rules(name)
    flash(f"Removed {name}. Games already begun keep their rules.")
    return redirect(url_for(".index"), 303)
