- say: That is the value with a − b in place of b − a.
  in: s
  change: {b - a: a - b}
- say: That is the value if the example's distance to itself is counted in its own cluster's mean.
  in: a
  change: {a / n: a / (n + 1)}
- say: That is the value with distances, not their squares.
  in: "*^2"
  change: {a + b: sqrt(a + b), a^2: abs(a)}
- say: That is the Jaccard index, which leaves out the pairs that are apart in both.
  answers: {rand: r.jaccard}
- say: That is the Rand index, which also counts the pairs that are apart in both.
  answers: {jaccard: r.rand}
