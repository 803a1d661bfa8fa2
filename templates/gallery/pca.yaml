title: Introduction to Machine Learning
datasets:
  two_marks:
    columns: [coursework, test]
    rows: [[2, 5], [4, 3], [5, 5], [6, 5], [8, 7]]
experiments:
  example:
    kind: pca
    dataset: two_marks
    keep: 1
