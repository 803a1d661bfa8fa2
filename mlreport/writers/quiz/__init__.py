"""Question banks. Problems and papers become `items`, which `moodle` and `qti` each write in their format."""
