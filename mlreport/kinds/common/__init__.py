"""What kinds share: their common options, and the route from a config entry to a result."""
