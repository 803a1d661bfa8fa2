title: Introduction to Machine Learning
experiments:
  example:
    kind: metrics
    classes: [spam, wanted]
    matrix: [[30, 10], [6, 154]]
