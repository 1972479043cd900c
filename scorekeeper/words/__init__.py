"""Word lists: the built-in list, and readers for the files that clubs bring."""
