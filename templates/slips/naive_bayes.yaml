- say: That is the class's score before it is divided by the sum of the scores.
  in: '*\mid \boldsymbol*'
  change: {a / b: a}
- say: That is the value with the priors left out.
  in: '*(\text{*})'
  change:
    ('P(\text{*})'): 1
- say: That is the answer without smoothing.
  options: {smoothing: 0}
- say: That is the value if smoothing adds to each count, but not to the total.
  when: g.smoothing
  change: {a / (b + c * d): a / b}
- say: That is the answer if the variance divides by n, not n − 1.
  when: g.variance == "sample" and g.likelihood == "gaussian"
  options: {variance: population}
- say: That is the answer if the variance divides by n − 1, not n.
  when: g.variance == "population"
  options: {variance: sample}
- say: That is the value with the variance in place of the standard deviation.
  change: {exp(-(a / (2 * v))) / sqrt(2 * pi * v): exp(-(a / (2 * v^2))) / sqrt(2 * pi * v^2)}
