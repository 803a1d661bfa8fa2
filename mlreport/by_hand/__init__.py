"""What the kinds that are worked by hand share."""
