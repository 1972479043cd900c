"""What every PDF is built from: pages, text, tables and fonts."""
