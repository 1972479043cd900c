"""Serving from an organiser's own computer: one process that people start, stop and open to tablets themselves."""
