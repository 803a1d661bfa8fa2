title: Introduction to Machine Learning
datasets:
  pond_birds:
    columns: [bill, tail, bird]
    rows:
      - [2, 5, coot]
      - [3, 7, coot]
      - [5, 5, coot]
      - [6, 2, duck]
      - [7, 6, duck]
      - [8, 4, duck]
      - [9, 8, duck]
experiments:
  example:
    kind: knn
    dataset: pond_birds
    query: {bill: 6, tail: 5}
    k: 3
