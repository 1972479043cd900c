"""The club's forms."""
