"""Lists of people: a tournament's roster, or a club's members."""
