"""Everything that is kept: one function for each thing a user does. Transactions begin and end here."""
