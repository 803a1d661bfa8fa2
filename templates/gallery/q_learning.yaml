title: Introduction to Machine Learning
experiments:
  example:
    kind: q_learning
    episodes:
      - [[hall, ahead, -1, stairs], [stairs, down, -4, cellar]]
      - [[hall, ahead, -1, stairs], [stairs, up, 10, roof]]
      - [[hall, ahead, -1, stairs], [stairs, up, 10, roof]]
    learning_rate: 0.5
    discount: 0.9
