title: Introduction to Machine Learning
datasets:
  wave:
    generate: sine
    n: 100
    noise: 0.3
experiments:
  example:
    kind: cross_validation
    dataset: wave
    model: {name: linear, degree: 3}
    folds: 5
