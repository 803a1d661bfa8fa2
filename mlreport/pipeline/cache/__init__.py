"""Running steps, on all cores and only when something that they read has changed."""
