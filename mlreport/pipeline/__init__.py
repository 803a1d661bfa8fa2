"""From a course to files on disk."""
