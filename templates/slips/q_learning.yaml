- say: That is the value without the discount.
  change: {discount: 1}
- say: That is the target itself. The update moves only part of the way to it, by the learning rate.
  change: {q + rate * (y - q): y}
- say: That is the value if the old estimate is not subtracted from the target.
  change: {q + rate * (y - q): q + rate * y}
- say: That is the answer with the best next action, as in Q-learning. SARSA uses the action that was taken.
  when: g.method == "sarsa"
  options: {method: q_learning}
- say: That is the answer with the next action that was taken, as in SARSA. Q-learning uses the best one.
  when: g.method == "q_learning"
  options: {method: sarsa}
