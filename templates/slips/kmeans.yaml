- say: That is the value with distances, not their squares.
  when: g.distance == "euclidean"
  in: "*^2"
  change: {a + b: sqrt(a + b), a^2: abs(a)}
- say: That is the answer with Manhattan distance.
  options: {distance: manhattan}
- say: That is the Manhattan distance, not the squared Euclidean one.
  in: "*^2"
  change: {a^2: abs(a)}
- say: That is the sum of the cluster's examples, not their mean.
  when: g.average == "mean"
  in: centre
  change: {a / b: a}
- say: That is the answer with means, not medians.
  options: {average: mean}
- say: That leaves out the last iteration, in which nothing moves.
  when: r.status == "converged" and r.iterations_run > 1
  answers: {iterations: x - 1}
