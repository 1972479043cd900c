"""The club on paper: its ladder, and the report of a night."""
