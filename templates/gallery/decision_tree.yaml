title: Introduction to Machine Learning
datasets:
  commutes:
    columns: [sky, distance, luggage, travel]
    rows:
      - [clear, short, light, bike]
      - [clear, long, light, bike]
      - [clear, short, heavy, bike]
      - [cloudy, short, light, bike]
      - [cloudy, short, heavy, bike]
      - [cloudy, long, light, bus]
      - [cloudy, long, heavy, bus]
      - [wet, short, light, bus]
      - [wet, long, heavy, bus]
      - [clear, long, heavy, bike]
experiments:
  example:
    kind: decision_tree
    dataset: commutes
    query: {sky: wet, distance: short, luggage: heavy}
