title: Introduction to Machine Learning
datasets:
  three_readings:
    columns: [x]
    rows: [[-2], [0], [2]]
experiments:
  example:
    kind: kernel_pca
    dataset: three_readings
    kernel: polynomial
    keep: 2
    query: [1]
