"""For kinds that fit models: setting one up, dividing the rows, and measuring and drawing the fits."""
