"""A game on paper: its score sheet, and a blank one."""
