title: Introduction to Machine Learning
experiments:
  example:
    kind: convolution
    input: [[0, 1, 3, 1, 0], [0, 2, 3, 0, 0], [1, 3, 2, 0, 1], [2, 3, 0, 1, 2], [3, 1, 0, 2, 3]]
    kernel: [[-1, 1], [-1, 1]]
    bias: -1
    activation: relu
    pool: {size: 2}
