"""What runs a kind: the options that all share, and the route from a config entry to a result."""
