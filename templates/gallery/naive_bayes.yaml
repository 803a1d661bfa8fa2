title: Introduction to Machine Learning
datasets:
  trains:
    columns: [weather, time, line, arrival]
    rows:
      - [rain, peak, coast, late]
      - [rain, peak, coast, late]
      - [dry, peak, coast, late]
      - [rain, quiet, coast, late]
      - [dry, quiet, valley, punctual]
      - [dry, quiet, coast, punctual]
      - [dry, peak, valley, punctual]
      - [rain, quiet, city, punctual]
      - [dry, quiet, city, punctual]
      - [dry, quiet, coast, punctual]
experiments:
  example:
    kind: naive_bayes
    dataset: trains
    query: {weather: rain, time: peak, line: valley}
