title: Introduction to Machine Learning
experiments:
  example:
    kind: calculation
    given: {prior: 0.02, sensitivity: 0.9, false_alarm: 0.05}
    steps:
      flagged:
        is: sensitivity*prior + false_alarm*(1 - prior)
        ask: Find the probability that a part is flagged.
      posterior:
        is: sensitivity*prior/flagged
        ask: Use Bayes’ rule to find the probability that a flagged part is faulty.
    symbols:
      prior: P(F)
      sensitivity: 'P({+} \mid F)'
      false_alarm: 'P({+} \mid \neg F)'
      flagged: 'P({+})'
      posterior: 'P(F \mid {+})'
