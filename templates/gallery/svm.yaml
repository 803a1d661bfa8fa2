title: Introduction to Machine Learning
datasets:
  scored_loaves:
    columns: [x1, x2, loaf]
    rows: [[1, 2, poor], [3, 0, poor], [1, 0, poor], [3, 2, good], [5, 3, good]]
    positive: good
experiments:
  example:
    kind: svm
    dataset: scored_loaves
    query: [2, 3]
