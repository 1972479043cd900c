"""Word lists: the built-in list, the limits on a list, and in `readers` the files that clubs bring."""
