# yaml-language-server: $schema=config.schema.json
title: Introduction to Machine Learning
timezone: UTC

datasets:
  toy:
    columns: [x1, x2, y]
    rows: [[0, 0, 0], [0, 1, 1], [1, 1, 1]]

experiments:
  one_epoch:
    kind: perceptron
    dataset: toy
    weights: [0.2, -0.4, 0.1]
    learning_rate: 0.2
    epochs: 1
    expect: {accuracy_after: 2/3}  # the build stops if a result that the guide relies on changes

guides:
  - file: reports/week1.md
    group: Week 1
    solutions: shown  # or hidden, or a release date such as 2027-03-01
