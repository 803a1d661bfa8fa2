title: Introduction to Machine Learning
experiments:
  example:
    kind: mdp
    grid: [[., ., 10], [., '#', -5], [., ., .]]
    slip: 0.1
    step_reward: -1
    discount: 0.9
    iterations: 3
