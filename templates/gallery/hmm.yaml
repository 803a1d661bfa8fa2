title: Introduction to Machine Learning
experiments:
  example:
    kind: hmm
    states: [sound, worn]
    start: [0.8, 0.2]
    transitions: [[0.7, 0.3], [0.1, 0.9]]
    emissions: {quiet: [0.9, 0.4], noisy: [0.1, 0.6]}
    observed: [quiet, noisy, quiet]
