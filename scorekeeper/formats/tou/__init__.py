"""TOU files: a tournament's results, as AUPAIR writes them for WESPA's ratings."""
