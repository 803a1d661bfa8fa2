title: Introduction to Machine Learning
datasets:
  wave:
    generate: sine
    n: 300
    noise: 0.3
experiments:
  example:
    kind: learning_curve
    dataset: wave
    model: linear
