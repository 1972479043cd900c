"""The invented players of the sample game and the sample tournament."""

SAMPLE_GAME_PLAYERS = ("Ann (sample)", "Ben (sample)")

_RATINGS = {
    "A": {"Ada": 1912, "Bo": 1850, "Cleo": 1788, "Dev": 1731, "Edie": 1690, "Femi": 1644, "Gus": 1602, "Hana": 1555},
    "B": {"Ivo": 1420, "Juno": 1366, "Kit": 1290, "Lola": 1215, "Milo": 1104, "Nia": 980, "Otto": 0},
}
# Each division's players, with their ratings.
SAMPLE_EVENT_ROSTER = {
    division: {f"{name} (sample)": rating for name, rating in ratings.items()} for division, ratings in _RATINGS.items()
}

# Playing a game never puts one of these on the club's list.
SAMPLE_PLAYERS = frozenset(SAMPLE_GAME_PLAYERS).union(*SAMPLE_EVENT_ROSTER.values())
