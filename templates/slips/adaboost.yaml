- say: That is the value without the factor of ½ in the weak learner's weight.
  in: vote_weight
  change: {a * ln(b): ln(b)}
- say: That is the value with logarithms to base 10, not natural ones.
  change: {ln(a): log10(a)}
- say: That is the value with logarithms to base 2, not natural ones.
  change: {ln(a): log2(a)}
- say: That is the value with the quotient in the logarithm upside down.
  change: {ln(a / b): ln(b / a)}
- say: That is the weight before it is normalised.
  in: example_weight
  change: {a / (2 * (1 - e)): a * sqrt(e / (1 - e)), a / (2 * e): a * sqrt((1 - e) / e)}
