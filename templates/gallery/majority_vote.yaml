title: Introduction to Machine Learning
experiments:
  example:
    kind: majority_vote
    voters: 5
    error: 0.3
