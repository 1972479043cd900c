"""The director's pages for saving sets of house rules, and for choosing the default."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, HiddenField, SelectField, StringField
from wtforms.validators import DataRequired, Length

from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.names import name_key
from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.game.setup import preset_rules
from scorekeeper.store.games import house_rules
from scorekeeper.web.common.forms import refusals_shown_on, render_form
from scorekeeper.web.games.setup_forms import OptionsForm, option_data
from scorekeeper.wording.game.rules import OPTION_WORDING

blueprint = Blueprint("house_rules", __name__, url_prefix="/house-rules")


class HouseRulesForm(OptionsForm):
    name = StringField("Name", [DataRequired("Give these rules a name."), Length(max=MAX_NAME)])
    default = BooleanField("Offer these rules first for every new game")
    # The saved rules that the form was opened on, if any, and whether they were the default then.
    changing = HiddenField()
    was_default = HiddenField()

    def save(self) -> None:
        name = str(self.name.data)
        # The Replace button carries the name that was asked about, so the answer lapses if the name is changed.
        replace = name_key(request.form.get("replace", "")) == name_key(name)
        # A box that was left as it was changes nothing, whatever has become the default since.
        default = None if self.default.data == bool(self.was_default.data) else bool(self.default.data)
        rules = Rules().with_options(self.typed_options())
        house_rules.save_rules(name, rules, default=default, changing=self.changing.data or "", replace=replace)


@blueprint.get("")
def index() -> ResponseReturnValue:
    asked = request.args.get("removed", "")
    removed = asked if house_rules.can_restore(asked) else None
    choices = {"presets": PRESETS, "saved": house_rules.saved_rules(), "default": house_rules.default_rules()}
    return render_template("games/house_rules/index.html", removed=removed, **choices)


def _form() -> HouseRulesForm:
    """Return the form as it was sent, or else filled in from the saved rules or the preset that `?like=` names."""
    if request.method == "POST":
        form = HouseRulesForm(request.form)
    else:
        like = request.args.get("like", "")
        default = house_rules.default_rules()
        saved = house_rules.current_rules_name(like)
        data = option_data(preset_rules(saved or like or default, house_rules.all_rules()).options)
        data |= {"default": saved == default, "was_default": "yes" if saved == default else ""}
        form = HouseRulesForm(data=data, name=saved, changing=saved)
    # Here there are no chosen rules to fall back on, so no list offers the empty choice.
    for name, wording in OPTION_WORDING.items():
        if isinstance(field := form[name], SelectField):
            field.choices = wording.values
    return form


@blueprint.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    form = _form()
    if request.method == "POST" and form.validate():
        try:
            with refusals_shown_on(form):
                form.save()
                flash(f"Saved {form.name.data}. Games already begun keep their rules.")
                return redirect(url_for(".index"), 303)
        except house_rules.NameInUseError as error:  # This is a question, which the page asks in its own way.
            rules = house_rules.saved_rules().get(error.name)
            in_use = {"name": error.name, "rules": rules, "is_default": error.name == house_rules.default_rules()}
            return render_template("games/house_rules/edit.html", form=form, in_use=in_use), 409
    return render_form("games/house_rules/edit.html", form=form)


@blueprint.post("/default")
def make_default() -> ResponseReturnValue:
    house_rules.set_default_rules(request.form.get("name", ""))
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
