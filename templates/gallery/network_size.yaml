title: Introduction to Machine Learning
experiments:
  example:
    kind: network_size
    input: [48, 48, 3]
    layers:
      - {conv: 8, size: 5, padding: 2}
      - {pool: 2}
      - {conv: 16, size: 3, stride: 2}
      - batch_norm
      - {dense: 20}
      - {dense: 4}
