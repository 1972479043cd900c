"""Everything that can be done to an event."""
