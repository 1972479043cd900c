"""Word lists: the built-in list, the limits on a list, sorting one, and in `readers` the files that clubs bring."""
