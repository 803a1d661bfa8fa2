title: Introduction to Machine Learning
datasets:
  wave:
    generate: sine
    n: 40
    noise: 0.3
experiments:
  example:
    kind: ensemble
    dataset: wave
    members: [1, 2, 5, 10, 25, 50, 100]
    resamples: 100
    digits: 3
