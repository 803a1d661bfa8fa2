- say: That is the value with the residual taken as the prediction minus the target.
  in: residual
  change: {a - b: b - a}
- say: That is the value without the intercept.
  when: g.intercept
  in: prediction
  change: {"'*_0'": 0}
- say: That is the mean of the squared residuals, not their sum.
  answers: {sse: x / g.data.count}
- say: That is the value with the residuals' sizes, not their squares.
  change: {residual^2: abs(residual)}
- say: That is the value without the penalty.
  options: {lambda: 0}
- say: That is the value without dividing by the determinant.
  change: {a / '*det': a}
- say: That is the value with the slope's quotient upside down.
  when: g.method == "sums"
  in: "*_1"
  change: {a / b: b / a}
