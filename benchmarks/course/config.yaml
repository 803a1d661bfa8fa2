title: Machine learning study guides
description: Four guides to the core exercises of a first course. Every number, table and figure in them is computed.
datasets:
  toy: {columns: [x1, x2, y], rows: [[0, 0, 0], [0, 1, 1], [1, 1, 1]]}
  wave: {generate: sine, n: 200, noise: 0.3}
  wave_40: {generate: sine, n: 40, noise: 0.3}
  wave_100: {generate: sine, n: 100, noise: 0.3}
  rare: {generate: blobs, n: 2000, dimensions: 5, irrelevant: 5, noise: 2, shares: [0.95, 0.05]}
experiments:
  one_epoch: {kind: perceptron, dataset: toy, weights: [0.2, -0.4, 0.1], learning_rate: 0.2, epochs: 1}
  degree: {kind: validation_curve, dataset: wave, model: linear, vary: {degree: {from: 1, to: 12}}, test_size: 0}
  penalty:
    kind: validation_curve
    dataset: wave
    model: {name: linear, degree: 12}
    vary: {lambda: {from: 0.01, times: 2, count: 12}}
    test_size: 0
  rows: {kind: learning_curve, dataset: wave, model: {name: linear, degree: 5}, sizes: 10}
  terms: {kind: bias_variance, dataset: wave_40, model: linear, vary: {degree: {from: 1, to: 9}}, resamples: 200}
  bagged: {kind: ensemble, dataset: wave_100, model: tree, members: [1, 2, 5, 10, 25, 50], resamples: 30}
  alarms: {kind: metrics, dataset: rare, model: {name: logistic, lambda: 1}, test_size: 0.3}
guides: [perceptron.md, model-selection.md, bias-variance.md, metrics.md]
