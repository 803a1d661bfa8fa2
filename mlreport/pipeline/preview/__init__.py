"""`mlreport serve`: a site that is rebuilt in memory on every save."""
