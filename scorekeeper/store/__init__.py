"""Everything that is stored, with one function for each thing that a user does. Transactions begin and end here."""
