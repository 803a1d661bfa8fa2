- say: That is the answer with single linkage, which takes the nearest pair.
  options: {linkage: single}
- say: That is the answer with complete linkage, which takes the farthest pair.
  options: {linkage: complete}
- say: That is the answer with average linkage.
  options: {linkage: average}
