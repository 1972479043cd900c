"""The list of members: one that is being imported, and the rows that show it."""
