"""Students' own versions of a problem. What is drawn here is a stored contract: tests pin it."""
