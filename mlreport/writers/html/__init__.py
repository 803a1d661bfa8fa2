"""HTML: the site's pages, and single documents."""
