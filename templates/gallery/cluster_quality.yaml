title: Introduction to Machine Learning
datasets:
  shells:
    columns: [length, width, species]
    rows:
      - [1, 1, cockle]
      - [2, 1, cockle]
      - [3, 4, cockle]
      - [3, 1, mussel]
      - [6, 3, mussel]
      - [6, 5, mussel]
    target: species
experiments:
  example:
    kind: cluster_quality
    dataset: shells
    clusters: [1, 1, 2, 1, 2, 2]
    distance: manhattan
