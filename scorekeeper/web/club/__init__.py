"""The club pages."""

from flask import Blueprint

blueprint = Blueprint("club", __name__)
