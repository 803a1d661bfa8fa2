- say: That is the answer if a sum of exactly 0 counts as positive.
  options: {at_zero: positive}
- say: That is the answer if a sum of exactly 0 counts as negative.
  options: {at_zero: negative}
- say: That is the value without the learning rate.
  options: {learning_rate: 1}
- say: That is the value with the bias left out of the sum.
  when: g.bias != "none"
  in: sum
  change: {"'*_0' * '*_0'": 0}
- say: That is the value if the bias is never updated.
  when: g.bias != "none"
  in: "*_0"
  change: {a + rate * b: a}
- say: That is the value with the update subtracted, not added.
  in: weight
  change: {a + rate * b: a - rate * b}
- say: That is the value if the update uses the label, and not the label minus the output.
  when: g.negative == -1
  options: {rule: sign}
- say: That is the value if the update uses the label minus the output, and not the label alone.
  when: g.negative == -1 and g.rule == "sign"
  options: {rule: error}
