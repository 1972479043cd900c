"""Storing the club: its players, results, nights and seasons."""
