"""Storing tournaments."""
