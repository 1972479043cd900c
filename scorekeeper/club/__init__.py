"""A casual club: its people, results, nights, ladder and records."""
