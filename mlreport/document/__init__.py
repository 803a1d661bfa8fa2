"""The document tree, and how guides and templates become one."""
