title: Introduction to Machine Learning
datasets:
  loaves:
    columns: [yeast, hours, loaf]
    positive: good
    rows:
      - [1, 4, poor]
      - [2, 2, poor]
      - [2, 3, good]
      - [2, 4, good]
      - [3, 1, poor]
      - [3, 2, poor]
      - [4, 1, good]
      - [4, 4, good]
      - [5, 1, good]
      - [5, 2, good]
experiments:
  example:
    kind: adaboost
    dataset: loaves
    rounds: 3
    numbers: fractions
    query: {yeast: 3, hours: 3}
