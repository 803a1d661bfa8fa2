title: Introduction to Machine Learning
experiments:
  example:
    kind: hierarchical
    names: [A, B, C, D, E]
    distances: [[0], [7, 0], [2, 9, 0], [10, 3, 12, 0], [4, 7, 6, 9, 0]]
    linkage: average
