- say: That is the count without the biases.
  options: {biases: false}
- say: That is the count with biases, which this network does not have.
  options: {biases: true}
- say: That is the value if a filter covered only one channel of its input.
  in: [parameters, inputs]
  change: {window^2 * a: window^2}
- say: That is the value with the padding on one side only.
  change: {2 * padding: padding}
- say: That is the value if the filter's first position is not counted.
  change: {floor(a) + 1: floor(a)}
- say: That is the value with sizes rounded up, not down.
  change: {floor(a): ceil(a)}
