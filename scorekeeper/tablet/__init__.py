"""The app on a tablet alone, as Python runs it inside the browser. The browser's side is in `tablet/` at the top."""
