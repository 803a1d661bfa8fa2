empty: empty formula
