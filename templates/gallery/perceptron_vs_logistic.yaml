title: Introduction to Machine Learning
datasets:
  overlap:
    generate: blobs
    n: 60
    noise: 1.6
experiments:
  example:
    kind: perceptron_vs_logistic
    dataset: overlap
