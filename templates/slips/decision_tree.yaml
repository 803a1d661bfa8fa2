- say: That is the value with natural logarithms. Entropy in bits uses base 2.
  change: {log2(a): ln(a)}
- say: That is the value with logarithms to base 10. Entropy in bits uses base 2.
  change: {log2(a): log10(a)}
- say: That is the impurity that is left after the split, not the reduction in it.
  in: gain
  change: {a - b: b}
- say: That is the value with the branches' impurities added up, not weighted by their sizes.
  in: "*_after"
  change: {a / b * c: c}
- say: That is the value with the sum of the squared shares, not 1 minus it.
  when: g.criterion == "gini"
  in: [impurity, G]
  change: {a - b^2: 1 - (a - b^2)}
- say: That is the answer by information gain, not divided by the split information.
  when: g.criterion == "gain_ratio"
  options: {criterion: gain}
- say: That is the number of levels of nodes. The depth counts tests, and a leaf is not one.
  answers: {depth: x + 1}
