"""Values turned into whole sentences, for the pages and the printed sheets alike."""
