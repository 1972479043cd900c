"""The forms for the list of members."""

from wtforms import Form, fields
from wtforms.validators import InputRequired

from scorekeeper.web.club.forms.common import PlayerNameForm, name_field


class GroupForm(Form):
    group = name_field("Group")


class MemberForm(PlayerNameForm):
    status = fields.RadioField(
        "In the club",
        choices={"member": "Member", "guest": "Guest", "retired": "Retired"},
        description="Someone retired keeps their games, and is no longer offered on club nights.",
    )
    group = name_field("Group", description="Optional. Groups, such as Juniors, are seated and ranked apart.")


class MergeForm(Form):
    kept = fields.SelectField("Same person as", [InputRequired("Choose someone.")])


class MemberListForm(Form):
    names = fields.TextAreaField("Names", description="One to a line, typed or pasted from a spreadsheet.")
    file = fields.FileField(
        "Or a spreadsheet", description="Excel or CSV, with a column headed Name, and perhaps Rating, Games and Group."
    )
    # A browser forgets the chosen file, so a page that asks about a file sends its text back in this.
    file_text = fields.TextAreaField("From your spreadsheet", description="Empty this to use the names above instead.")
    answer = fields.RadioField(choices=[])  # To a question about a doubtful column.
