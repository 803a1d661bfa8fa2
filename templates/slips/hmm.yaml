- say: That is the value without the probability of the observation.
  change: {"'b(*)'": 1}
- say: That is the value without the initial probabilities.
  change:
    ('\pi(*)'): 1
- say: That is the value with a sum over the previous states. The Viterbi algorithm takes the greatest.
  when: g.logarithm == "none"
  in: viterbi
  change: {"max(a, b, c, d)": a + b + c + d, "max(a, b, c)": a + b + c, "max(a, b)": a + b}
- say: That is the probability of the likeliest path alone, not the sum over all paths.
  when: g.logarithm == "none"
  answers: {likelihood: r.path_probability}
- say: That is the value before it is normalised to sum to 1 over the states.
  in: ["f_*", smoothed]
  change: {a / b: a}
- say: That is the value with logarithms to base 10, not natural ones.
  change: {ln(a): log10(a)}
