"""A director's rulings: penalties, warnings and notes."""

from flask import Blueprint

blueprint = Blueprint("rulings", __name__)
