title: Introduction to Machine Learning
experiments:
  example:
    kind: bayes_net
    nodes:
      Frost: {p: [0.2]}
      Works: {p: [0.1]}
      Delay: {parents: [Frost, Works], p: [[T, T, 0.9], [T, F, 0.5], [F, T, 0.7], [F, F, 0.1]]}
      Crowd: {parents: [Delay], p: [[T, 0.8], [F, 0.3]]}
      Gritter: {parents: [Frost], p: [[T, 0.6], [F, 0.05]]}
    query: Frost
    evidence: {Crowd: T, Works: F}
    independence: {of: [Frost, Works], given: [Delay]}
