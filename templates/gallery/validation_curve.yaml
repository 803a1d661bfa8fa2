title: Introduction to Machine Learning
datasets:
  wave:
    generate: sine
    n: 60
    noise: 0.3
experiments:
  example:
    kind: validation_curve
    dataset: wave
    model: linear
    vary: {degree: {from: 1, to: 10}}
