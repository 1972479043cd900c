"""The rules of a casual club: its people, results, nights, seating, ladder and records. No database or clock."""
