"""What every area needs: errors, field types, the JSON codec, names, ranking and reading text."""
