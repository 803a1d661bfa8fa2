- say: That is the value without the learning rate.
  change: {rate: 1}
- say: That is the value with the gradient added. Descent subtracts it.
  in: weight
  change: {a - rate * b: a + rate * b}
- say: That is the value if each update uses the weights that have just been changed. All change at once.
  when: g.step_count <= 1000
  variant: updated_weights
- say: That is the value with the error taken as the target minus the prediction.
  in: residual
  change: {a - b: b - a}
- say: That is the value with a sum over the examples, not a mean.
  change: {"'m'": 1}
- say: That is the value with a factor of ½ in the cost.
  when: not g.logistic and g.step_count <= 1000
  options: {cost: half_mse}
- say: That is the value without the factor of ½ in the cost.
  when: not g.logistic and g.step_count <= 1000
  options: {cost: mse}
- say: That is the value with logarithms to base 10, not natural ones.
  change: {ln(a): log10(a)}
