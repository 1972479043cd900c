"""Who may do what: links, which carry the rights, and the short codes that stand for them."""
