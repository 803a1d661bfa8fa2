"""The blocks that a guide can hold, as tables: those of a question in `questions`, and all others in `asides`."""
