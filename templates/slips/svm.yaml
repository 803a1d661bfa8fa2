- say: That is the width between the two margins, 2/‖w‖. Here the margin is half of that.
  in: margin
  change: {1 / a: 2 / a}
- say: That is the value without the square root in ‖w‖.
  in: margin
  change: {sqrt(a): a}
- say: That is the value with the labels left out of the sum.
  in: weight
  change: {target: 1}
- say: That is the value without the bias.
  change: {bias: 0}
- say: That is the value without the factor of ½.
  in: J
  change: {a / 2: a}
- say: That is the value without the kernel's constant.
  when: g.kernel == "polynomial"
  change: {"'c'": 0}
