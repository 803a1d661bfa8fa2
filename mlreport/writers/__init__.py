"""A document tree in, one format out. Only a writer escapes."""
