"""What the pages of every area share: access, forms, requests and replies, errors, navigation and templates."""
