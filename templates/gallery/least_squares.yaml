title: Introduction to Machine Learning
datasets:
  shoots:
    columns: [week, height]
    rows: [[1, 3], [2, 4], [3, 8], [4, 9], [5, 11]]
experiments:
  example:
    kind: least_squares
    dataset: shoots
    query: {week: 12}
