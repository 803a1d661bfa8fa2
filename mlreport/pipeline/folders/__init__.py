"""Writing into the user's folders without losing or leaking a file."""
