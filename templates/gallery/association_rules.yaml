title: Introduction to Machine Learning
experiments:
  example:
    kind: association_rules
    transactions:
      - [bun, jam, tea]
      - [bun, tea]
      - [bun, jam, tea]
      - [pie, tea]
      - [bun, jam, pie]
      - [pie, soup, tea]
      - [bun, tea]
      - [bun, pie]
    min_support: 25%
    min_confidence: 0.7
    rule: bun -> tea
