title: Introduction to Machine Learning
experiments:
  example:
    kind: backprop
    input: [1, 2]
    target: [1]
    layers:
      - {weights: [[0.5, 0.5], [0.5, -1]], biases: [0.5, 0.5], activation: relu}
      - {weights: [[1, -0.5]], biases: [0], activation: linear}
    learning_rate: 0.05
