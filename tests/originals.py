"""A small problem of each kind that has versions: its options, and its dataset if it has one."""


def _table(columns, rows):
    return {"columns": columns.split(), "rows": rows}


GATE = _table("a b y", [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]])
XOR = _table("a b y", [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]])
LINE = _table("x y", [[1, 1], [2, 2], [3, 2], [4, 5]])
POINTS = _table("a b c", [[1, 2, "u"], [2, 5, "u"], [4, 1, "u"], [5, 6, "v"], [7, 3, "v"], [8, 8, "u"]])
_DAYS = ["sun low y", "sun high y", "rain low y", "rain high n", "fog low n", "fog high n", "sun low y"]
DAYS = _table("sky wind play", [day.split() for day in _DAYS])
LAYERS = [{"weights": [[0.1, 0.8], [0.4, 0.6]], "biases": [0.2, -0.1]}, {"weights": [[0.3, 0.9]], "biases": [0.1]}]
ORIGINALS = {
    "perceptron": ({"kind": "perceptron", "weights": [0.2, -0.4, 0.1], "learning_rate": 0.2, "epochs": 2}, GATE),
    "cycle": ({"kind": "perceptron"}, XOR),
    "gradient_descent": ({"kind": "gradient_descent", "learning_rate": 0.05}, LINE),
    "logistic_row": ({"kind": "gradient_descent", "model": "logistic"}, _table("a b y", [[3, 2, 1]])),
    "logistic": ({"kind": "gradient_descent", "model": "logistic", "epochs": 3}, GATE),
    "least_squares": ({"kind": "least_squares"}, LINE),
    "knn": ({"kind": "knn", "query": [5, 5], "k": 3}, POINTS),
    "query_alone": ({"kind": "knn", "query": [5, 5], "k": 3, "versions": {"vary": ["query"]}}, POINTS),
    "kmeans": ({"kind": "kmeans", "centres": [[1, 1], [2, 1]]}, _table("a b", [[1, 1], [2, 1], [4, 3], [5, 4]])),
    "naive_bayes": ({"kind": "naive_bayes", "query": ["rain", "low"], "smoothing": 1}, DAYS),
    "gaussian": ({"kind": "naive_bayes", "query": [5, 4], "likelihood": "gaussian"}, POINTS),
    "decision_tree": ({"kind": "decision_tree"}, DAYS),
    "adaboost": ({"kind": "adaboost", "rounds": 2}, POINTS),
    "backprop": ({"kind": "backprop", "input": [0.4, 0.9], "target": [0.5], "layers": LAYERS}, None),
    "majority_vote": ({"kind": "majority_vote", "voters": 5, "error": 0.3}, None),
    "matrix": ({"kind": "metrics", "classes": ["spam", "wanted"], "matrix": [[30, 10], [6, 154]]}, None),
    "scores": ({"kind": "metrics", "actual": [0, 1, 0, 1, 1], "scores": [0.1, 0.4, 0.6, 0.7, 0.9]}, None),
    "diagnose": ({"kind": "diagnose", "train_error": 0.03, "validation_error": 0.12, "target_error": 0.02}, None),
}
