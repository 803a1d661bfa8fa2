title: Introduction to Machine Learning
datasets:
  wave:
    generate: sine
    n: 40
    noise: 0.3
experiments:
  example:
    kind: bias_variance
    dataset: wave
    model: linear
    digits: 3
