- say: That is the value without the mixing weights.
  in: [responsibility, "p_*"]
  change: {prior * a: a}
- say: That is the value before it is normalised to sum to 1 over the components.
  in: responsibility
  change: {a / b: a}
- say: That is the value with the variance in place of the standard deviation.
  change: {exp(-(a / (2 * v))) / sqrt(2 * pi * v): exp(-(a / (2 * v^2))) / sqrt(2 * pi * v^2)}
- say: That is the sum of the responsibilities, not its share of the examples.
  in: prior
  change: {a / b: a}
- say: That is the value with logarithms to base 10, not natural ones.
  change: {ln(a): log10(a)}
