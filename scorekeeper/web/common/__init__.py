"""What every page and route shares: access, errors, forms, replies and navigation."""
