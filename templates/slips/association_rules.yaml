- say: That is the support count, not its share of the transactions.
  in: support
  change: {a / b: a}
- say: That is the rule's support. The confidence divides by the transactions that have the antecedent.
  when: r.rule
  answers: {confidence: r.rule.support}
- say: That is the confidence of the reverse rule.
  when: r.rule
  answers: {confidence: r.rule.support * r.rule.lift / r.rule.confidence}
- say: That is the confidence. The lift divides it by the support of the consequent.
  when: r.rule
  answers: {lift: r.rule.confidence}
- say: That is the answer if a minimum must be exceeded. Here, reaching it is enough.
  options: {strict: true}
- say: That is the answer if reaching a minimum is enough. Here, it must be exceeded.
  options: {strict: false}
