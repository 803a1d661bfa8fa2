- say: That is the value with n in place of n − 1.
  when: g.data is defined
  options: {divisor: n}
- say: That is the value with n − 1 in place of n.
  when: g.data is defined
  options: {divisor: n-1}
- say: That is the value if the examples are not centred first.
  change: {a - mean: a}
- say: That is the value if the eigenvector is not scaled to unit length.
  in: component
  change: {a / b: a}
- say: That is the value if the features are not standardised.
  options: {standardise: false}
