title: Introduction to Machine Learning
datasets:
  sprouts:
    columns: [week, height]
    rows: [[0, 2], [1, 3], [2, 5], [3, 6]]
experiments:
  example:
    kind: gradient_descent
    dataset: sprouts
    model: linear
    cost: half_mse
    learning_rate: 0.2
    epochs: 2
