- say: That is the value without the learning rate.
  change: {rate: 1}
- say: That is the value with the gradient added. Descent subtracts it.
  change: {a - rate * b: a + rate * b}
- say: That is the value with the biases left out of the sums.
  in: sum
  change: {bias: 0}
- say: That is the value if the error goes back through weights that have already been updated.
  variant: updated_weights
- say: That is the value without the derivative of the activation function.
  in: delta
  change: {a * b * (1 - b): a, a * (1 - b^2): a, "a * ''": a}
- say: That is the value with the error taken as the target minus the output.
  in: delta
  change: {activation - target: target - activation}
- say: That is the value without the factor of ½ in the loss.
  when: g.loss == "half_squared" or (g.loss is none and g.layers[-1].activation != "softmax")
  options: {loss: squared}
- say: That is the value with a factor of ½ in the loss.
  when: g.loss == "squared"
  options: {loss: half_squared}
- say: That is the value with logarithms to base 10, not natural ones.
  change: {ln(a): log10(a)}
