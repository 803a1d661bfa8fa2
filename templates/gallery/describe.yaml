title: Introduction to Machine Learning
datasets:
  clouds:
    generate: blobs
    n: 120
    noise: 1.5
experiments:
  example:
    kind: describe
    dataset: clouds
