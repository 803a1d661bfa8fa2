title: Introduction to Machine Learning
datasets:
  wave:
    generate: sine
    n: 100
    noise: 0.3
experiments:
  example:
    kind: holdout
    dataset: wave
    model: {name: linear, degree: 3}
