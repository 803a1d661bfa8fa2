- say: That is the value with the kernel flipped.
  options: {flip: true}
- say: That is the value with the kernel not flipped.
  options: {flip: false}
- say: That is the value without the bias.
  change: {bias: 0}
- say: That is the size with the padding on one side only.
  change: {2 * padding: padding}
- say: That is the size with a stride of 1.
  change: {stride: 1}
- say: That is the number of moves that the kernel makes. Its first position counts too.
  change: {floor(a) + 1: floor(a)}
- say: That is the value without the activation function.
  in: activation
  change: {"max(0, a)": a, sigmoid(a): a, tanh(a): a, step(a): a}
