"""The club's ratings.

They follow from the results and the given ratings alone, but working out many years takes seconds. So what each night
did is kept in `club_rating`. A write only notes the first day that it has outdated, and `catch_up` works on from there.
"""
