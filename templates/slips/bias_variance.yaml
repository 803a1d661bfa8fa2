- say: That is the value with n − 1 in place of n.
  when: g.point is defined and g.point
  answers: {variance: x * (g.point.values | length) / (g.point.values | length - 1)}
- say: That is the standard deviation. The variance is its square.
  answers: {variance: x ** 0.5}
- say: That is the size of the mean’s error, not its square.
  answers: {bias2: x ** 0.5}
