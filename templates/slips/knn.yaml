- say: That is the value without the square root.
  in: distance
  change: {sqrt(a): a}
- say: That is the answer with Manhattan distance.
  when: g.distance == "euclidean"
  options: {distance: manhattan}
- say: That is the answer with Euclidean distance.
  when: g.distance == "manhattan"
  options: {distance: euclidean}
- say: That is the value with the differences' signs kept. Each counts by its size.
  in: distance
  change: {abs(a): a}
- say: That is the cosine similarity. The distance is 1 minus it.
  when: g.distance == "cosine"
  in: distance
  change: {1 - a: a}
- say: That is the answer if the features are not rescaled.
  options: {rescale: false}
- say: That is the answer if every neighbour has the same weight.
  options: {weighting: equal}
