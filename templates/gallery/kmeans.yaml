title: Introduction to Machine Learning
datasets:
  villages:
    columns: [east, north]
    rows: [[1, 1], [2, 3], [3, 2], [6, 6], [7, 8], [8, 7]]
experiments:
  example:
    kind: kmeans
    dataset: villages
    centres: [[1, 1], [2, 3]]
