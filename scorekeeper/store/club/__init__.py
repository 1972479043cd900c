"""The club's stored data: players, results, nights and seasons. The rules are in `scorekeeper.club`.

A function that takes a `connection` works in its caller's transaction. The others open their own.
"""
