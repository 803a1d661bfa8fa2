title: Introduction to Machine Learning
datasets:
  fish:
    columns: [length]
    rows: [[10], [12], [13], [15], [18], [20]]
experiments:
  example:
    kind: mixture
    dataset: fish
    means: [11, 17]
    variances: [4, 4]
