"""Small problems in which every listed wrong rule shows, and wrong values that were worked out by hand."""

from math import e, exp, log, log10, pi, sqrt

import yaml

CONFIG = yaml.safe_load("""
title: Slips
datasets:
  toy: {columns: [x1, x2, y], rows: [[0, 0, 0], [0, 1, 1], [1, 1, 1]]}
  signed: {columns: [x1, x2, y], rows: [[1, 2, 1], [2, -1, -1], [-1, 1, 1]]}
  line: {columns: [x, y], rows: [[1, 2], [2, 3], [4, 8]]}
  passed: {columns: [x, y], rows: [[1, 0], [2, 0], [4, 1]]}
  weather:
    columns: [sky, wind, play]
    rows: [[sun, low, go], [sun, high, go], [rain, low, go], [rain, high, stay], [rain, high, stay], [sun, low, go],
      [sun, high, stay], [rain, low, go]]
  heights: {columns: [h, kind], rows: [[1, a], [2, a], [6, a], [5, b], [9, b]]}
  plane: {columns: [u, v, y], rows: [[1, 1, 10], [4, 5, 20], [2, 7, 60], [9, 2, 40]]}
  spots: {columns: [u, v], rows: [[0, 0], [1, 3], [5, 1], [7, 6], [8, 9], [13, 7]]}
  row: {columns: [x], rows: [[0], [1], [4], [9], [11]]}
  margin: {columns: [u, v, y], rows: [[1, 1, -1], [3, 2, 1], [4, 4, 1]]}
  boosted: {columns: [x, y], rows: [[1, 1], [2, 1], [3, -1], [4, -1], [5, 1]]}
  alarms: {columns: [A, B], rows: [[T, T], [T, F], [F, F], [F, F], [T, T]]}
  wave: {generate: sine, n: 40, noise: 0.3}
experiments:
  unit: {kind: perceptron, dataset: toy, weights: [0.2, -0.4, 0.1], learning_rate: 0.2, epochs: 1}
  unit_tie: {kind: perceptron, dataset: signed, epochs: 1}
  unit_sign: {kind: perceptron, dataset: signed, epochs: 1, at_zero: positive, rule: sign}
  descent: {kind: gradient_descent, dataset: line, model: linear, weights: [1, 1], learning_rate: 0.1}
  halved: {kind: gradient_descent, dataset: line, model: linear, cost: half_mse}
  logistic: {kind: gradient_descent, dataset: passed, model: logistic}
  net:
    kind: backprop
    input: [2]
    target: [1]
    learning_rate: 0.5
    layers: [{weights: [[0.5]], biases: [-1]}, {weights: [[3]], biases: [1], activation: linear}]
  net_squared: {kind: backprop, input: [2], target: [1], loss: squared, layers: [{weights: [[0.2]]}]}
  net_entropy: {kind: backprop, input: [2], target: [1], loss: cross_entropy, layers: [{weights: [[0.2]]}]}
  tree: {kind: decision_tree, dataset: weather}
  gini: {kind: decision_tree, dataset: weather, criterion: gini}
  ratio: {kind: decision_tree, dataset: heights, criterion: gain_ratio}
  bayes: {kind: naive_bayes, dataset: weather, query: [rain, high], smoothing: 1}
  normal: {kind: naive_bayes, dataset: heights, query: [4], likelihood: gaussian}
  population: {kind: naive_bayes, dataset: heights, query: [4], likelihood: gaussian, variance: population}
  near: {kind: knn, dataset: plane, query: [4, 5.5], k: 2, weighting: inverse}
  blocks: {kind: knn, dataset: plane, query: [4, 3], k: 1, distance: manhattan, rescale: true}
  angle: {kind: knn, dataset: plane, query: [4, 3], k: 1, distance: cosine}
  means: {kind: kmeans, dataset: spots, centres: [[0, 0], [3, 4]]}
  medians: {kind: kmeans, dataset: spots, centres: [[0, 0], [8, 8]], distance: manhattan, average: median}
  counts: {kind: metrics, matrix: [[6, 2], [4, 18]], classes: [ill, well], positive: ill, beta: 2}
  ranked: {kind: metrics, actual: [1, 1, 0, 1, 0], scores: [0.9, 0.6, 0.6, 0.4, 0.1]}
  fit: {kind: least_squares, dataset: line, query: [3]}
  ridge: {kind: least_squares, dataset: line, lambda: 1}
  sums: {kind: least_squares, dataset: line, method: sums}
  boost: {kind: adaboost, dataset: boosted, rounds: 2}
  vote: {kind: majority_vote, voters: 4, error: 0.2}
  baskets:
    kind: association_rules
    transactions: &baskets [[a, b], [a, b, c], [a], [a, c], [b]]
    min_count: 2
    rule: a -> b
  strict: {kind: association_rules, transactions: *baskets, min_count: 2, strict: true}
  filter:
    kind: convolution
    input: [[1, 2, 0], [3, 1, 4], [0, 2, 5]]
    kernel: [[1, -2], [0, -1]]
    bias: 0.5
    padding: 1
    stride: 2
    activation: relu
  wide_filter: {kind: convolution, input: [[1, 2, 0], [3, 1, 4]], kernel: [[1, -2], [0, -1]], padding: 1, flip: true}
  layers: {kind: network_size, input: [9, 9, 3], layers: [{conv: 4, size: 3, padding: 1}, {pool: 2}, {dense: 2}]}
  unbiased: {kind: network_size, input: 5, layers: [{dense: 2}], biases: false}
  network:
    kind: bayes_net
    nodes: {A: {p: [0.2]}, B: {parents: [A], p: [[T, 0.9], [F, 0.3]]}, C: {parents: [B], p: [[T, 0.5], [F, 0.1]]}}
    query: A
    evidence: {B: T}
  counted: {kind: bayes_net, dataset: alarms, nodes: {A: {}, B: {parents: [A]}}, smoothing: 1, query: B}
  chain:
    kind: hmm
    states: [hot, cold]
    start: [0.6, 0.4]
    transitions: [[0.7, 0.3], [0.2, 0.8]]
    emissions: {ice: [0.9, 0.3], tea: [0.1, 0.7]}
    observed: [ice, tea]
  world: {kind: mdp, grid: [[., ., 10]], slip: 0.1, step_reward: -1, discount: 0.5, iterations: 2}
  learner:
    kind: q_learning
    episodes: &episodes [[[s, a, 2, t], [t, b, 1, end]]]
    start: &start {s: {a: 1}, t: {a: 6, b: 4}}
    learning_rate: 0.25
    discount: 0.5
  sarsa: {kind: q_learning, method: sarsa, episodes: *episodes, start: *start, learning_rate: 0.25, discount: 0.5}
  machine: {kind: svm, dataset: margin, query: [2, 3]}
  kernel: {kind: svm, dataset: margin, kernel: polynomial}
  axes: {kind: pca, dataset: line}
  axes_by_n: {kind: pca, dataset: line, divisor: n}
  scaled_axes: {kind: pca, dataset: line, standardise: true}
  kernel_axes: {kind: kernel_pca, dataset: line, kernel: polynomial}
  single: {kind: hierarchical, dataset: row}
  complete: {kind: hierarchical, dataset: row, linkage: complete}
  quality: {kind: cluster_quality, dataset: heights, clusters: [1, 1, 2, 2, 2]}
  em: {kind: mixture, dataset: row, means: [1, 9], variances: [4, 9], priors: [0.25, 0.75]}
  spread: {kind: bias_variance, dataset: wave, model: linear}
  sums_of:
    kind: calculation
    given: {p: [1, 3], x: [1, 2, 6], z: 0}
    steps: {H: entropy(p), v: var(x), s: std(x), l: log10(50), fires: step(z), c: 2 * v}
    slips: [{say: That is a half., steps: {c: v / 2}}]
""")
CONFIG["datasets"]["heights"]["target"] = "kind"


def entropy(counts, logarithm):
    return -sum(count / sum(counts) * logarithm(count / sum(counts)) for count in counts if count)


def bits(*counts):
    return entropy(counts, lambda share: log(share, 2))


def density(x, mean, variance):
    return exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def share(own, other):
    return own / (own + other)


def nats(*counts):
    return entropy(counts, lambda share: log(share, e))


# The experiment, the blank's name, words of what is said, and the value that the wrong rule gives.
BY_HAND = [
    ("unit", "weight2", "learning rate", 0.1 + 1),
    ("unit_tie", "weight1", "counts as positive", -2 * 2),
    # At (1, 1) the errors are 0, 0 and -3, so the gradient is (-2, -8).
    ("descent", "weight1", "learning rate", 1 + 8),
    ("descent", "weight1", "gradient added", 1 - 0.8),
    ("descent", "weight1", "just been changed", 1 - 0.1 * 2 / 3 * (0.2 * 1 + 0.2 * 2 - 2.8 * 4)),
    ("descent", "cost", "sum over the examples", 9),
    ("descent", "cost", "factor of ½", 1.5),
    ("logistic", "cost", "base 10", log10(2)),
    # The hidden unit gives 0.5 and the output 2.5, so the output's delta is 1.5.
    ("net", "delta", "already been updated", (3 - 0.5 * 1.5 * 0.5) * 1.5 * 0.25),
    ("net", "delta", "derivative", 3 * 1.5),
    ("net", "output", "biases", 3 / (1 + exp(-1))),
    ("net", "loss", "factor of ½", 1.5**2),
    ("tree", "impurity", "natural", nats(5, 3)),
    ("tree", "score2", "natural", nats(5, 3) - nats(1, 3) / 2),
    ("tree", "score2", "left after", bits(1, 3) / 2),
    ("tree", "score1", "not weighted", bits(5, 3) - bits(3, 1) - bits(2, 2)),
    ("gini", "impurity", "squared shares", (25 + 9) / 64),
    # Of the 3 days to stay, 2 have rain and 3 a high wind; of the 5 to go, 2 and 1.
    ("bayes", "posterior1", "without smoothing", share(3 / 8 * 2 / 3, 5 / 8 * 2 / 5 * 1 / 5)),
    ("bayes", "posterior1", "priors", share(3 / 5 * 4 / 5, 3 / 7 * 2 / 7)),
    ("bayes", "posterior1", "before it is divided", 3 / 8 * 3 / 5 * 4 / 5),
    ("bayes", "posterior1", "not to the total", share(3 / 8 * 3 / 3 * 4 / 3, 5 / 8 * 3 / 5 * 2 / 5)),
    ("normal", "posterior1", "by n, not", share(0.4 * density(4, 7, 4), 0.6 * density(4, 3, 14 / 3))),
    ("normal", "posterior1", "standard deviation", share(0.4 * density(4, 7, 8**2), 0.6 * density(4, 3, 7**2))),
    ("near", "distance", "square root", 3**2 + 4.5**2),
    ("near", "distance", "Manhattan", 3 + 4.5),
    ("near", "prediction", "same weight", (20 + 60) / 2),
    ("blocks", "distance", "not rescaled", 3 + 2),
    ("angle", "distance", "similarity", 7 / (5 * sqrt(2))),
    ("medians", "centre1", "means", (0 + 1 + 5) / 3),
    ("counts", "precision", "recall", 6 / 8),
    ("counts", "recall", "precision", 6 / 10),
    ("counts", "f1", "arithmetic", (0.6 + 0.75) / 2),
    ("counts", "f_beta", "places", 5 * 6 / (5 * 6 + 4 * 4 + 2)),
    ("ranked", "auc", "tied", 4 / 6),
    # The line is -0.5 + (29/14)x.
    ("fit", "prediction", "intercept", 3 * 29 / 14),
    ("ridge", "weight1", "penalty", 29 / 14),
    ("sums", "weight1", "upside down", 14 / 29),
    ("boost", "alpha", "factor of ½", log(4)),
    ("boost", "weight", "normalised", 0.2 * exp(log(4) / 2)),
    ("vote", "error", "counts as wrong", 6 * 0.04 * 0.64 + 4 * 0.008 * 0.8 + 0.0016),
    ("vote", "error", "binomial", 0.04 * 0.64 / 2 + 0.008 * 0.8 + 0.0016),
    ("baskets", "confidence", "reverse", 2 / 3),
    ("baskets", "support", "count", 2),
    ("filter", "last", "flipped", -1 * 1 + 0 * 4 - 2 * 2 + 1 * 5 + 0.5),
    ("filter", "last", "bias", 1 - 2 * 4 - 5),
    ("layers", "total", "without the biases", 4 * 27 + 64 * 2),
    ("layers", "total", "one channel", 4 * 10 + 65 * 2),
    ("layers", "flattened", "rounded up", 5 * 5 * 4),
    ("network", "posterior_1", "joint", 0.2 * 0.9),
    ("network", "posterior_1", "prior", 0.2),
    ("chain", "likelihood", "initial", (0.9 * 0.7 + 0.3 * 0.2) * 0.1 + (0.9 * 0.3 + 0.3 * 0.8) * 0.7),
    ("chain", "path_probability", "sum over", (0.54 * 0.3 + 0.12 * 0.8) * 0.7),
    ("world", "iterated", "without the discount", 0.8 * (-1 + 7.8) + 0.2 * (-1 - 1)),
    ("world", "iterated", "chosen", -1 + 0.5 * 10),
    ("learner", "first", "discount", 1 + 0.25 * (2 + 6 - 1)),
    ("learner", "first", "target itself", 2 + 0.5 * 6),
    ("learner", "first", "as in SARSA", 1 + 0.25 * (2 + 0.5 * 4 - 1)),
    ("machine", "margin", "width", sqrt(5)),
    ("axes", "covariance", "n in place", 29 / 3 / 3),
    ("axes", "covariance", "centred", (2 + 6 + 32) / 2),
    ("kernel_axes", "gram", "not centred", (1 * 2 + 2 * 3 + 1) ** 2),
    ("single", "last", "complete", 11),
    ("single", "last", "average", 10 - 5 / 3),
    ("quality", "first", "a − b", (1 - 17 / 3) / (17 / 3)),
    ("em", "start", "base 10", sum(log10(density(x, 1, 4) / 4 + density(x, 9, 9) * 0.75) for x in (0, 1, 4, 9, 11))),
    ("sums_of", "H.value", "natural", nats(1, 3)),
    ("sums_of", "v.value", "n in place", 14 / 3),
    ("sums_of", "s.value", "n in place", sqrt(14 / 3)),
    ("sums_of", "c.value", "a half", 7 / 2),
]
