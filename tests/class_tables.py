"""Small tables of classes, for the kinds that learn from them by hand."""

# Quinlan's weather data, as in Mitchell, Machine Learning, table 3.2.
WEATHER = {
    "columns": ["outlook", "temperature", "humidity", "wind", "play"],
    "rows": [
        list(row)
        for row in zip(
            [{"s": "sunny", "o": "overcast", "r": "rain"}[day] for day in "ssorrrossrsoor"],
            [{"h": "hot", "m": "mild", "c": "cool"}[day] for day in "hhhmcccmcmmmhm"],
            [{"h": "high", "n": "normal"}[day] for day in "hhhhnnnhnnnhnh"],
            [{"w": "weak", "s": "strong"}[day] for day in "wswwwsswwwssws"],
            [{"n": "no", "y": "yes"}[day] for day in "nnyyynynyyyyyn"],
            strict=True,
        )
    ],
}


def table(rows):
    """Features x1, x2, … and the target y."""
    names = [f"x{j}" for j in range(1, len(rows[0]))]
    texts = [name for name, cell in zip(names, rows[0], strict=False) if isinstance(cell, str)]
    return {"columns": [*names, "y"], "rows": rows, "features": names} | ({"categories": texts} if texts else {})


XOR = table([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]])


def odd_rows(rng, labels, most=12, numbers=None):
    """Few rows with repeats, awkward text and constant columns, in which each label occurs; and a query."""
    pools = [[0, 1], [-2.5, 0, 3, 40], [7], [0.001, 0.002, 1e6]] if numbers is None else [numbers]
    pools += [["$", "a|b", "*c*"], ["only"], ["<=5", "{{x}}"]] * (numbers is None)
    columns = [rng.choice(pools) for _ in range(rng.choice([1, 2, 2, 3, 9]))]
    ys = [*labels, *rng.choices(labels, k=rng.randint(0, most - len(labels)))]
    query = [rng.choice([*pool, "new"] if isinstance(pool[0], str) else pool) for pool in columns]
    return [[*map(rng.choice, columns), y] for y in ys], query
