"""Importing a club's past results from a spreadsheet."""

from flask import Blueprint

blueprint = Blueprint("importing", __name__)
