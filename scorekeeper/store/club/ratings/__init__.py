"""The club's ratings: its options, the ratings that are given, working the others out, and reading them."""
