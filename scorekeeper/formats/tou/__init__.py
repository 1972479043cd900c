"""TOU result files, as AUPAIR writes them for WESPA ratings."""
