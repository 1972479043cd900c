"""Building the tablet edition: `staging` lays out its files, and `publishing` packs them for a host."""
