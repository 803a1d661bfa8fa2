title: Introduction to Machine Learning
datasets:
  toy:
    columns: [x1, x2, y]
    rows: [[0, 0, 0], [0, 1, 1], [1, 1, 1]]
experiments:
  example:
    kind: perceptron
    dataset: toy
    weights: [0.2, -0.4, 0.1]
    learning_rate: 0.2
    epochs: 1
