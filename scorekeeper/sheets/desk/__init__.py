"""The report of a recount from paper."""
