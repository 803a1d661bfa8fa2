- say: That is the value with natural logarithms, not base 2.
  change: {log2(a): ln(a)}
- say: That is the value with logarithms to base 10.
  change: {log2(a): log10(a), ln(a): log10(a)}
- say: That is the value with natural logarithms, not base 10.
  change: {log10(a): ln(a)}
- say: That is the value with n in place of n − 1.
  change: {(a + b^2) / (n - 1): (a + b^2) / n, (a + (b - c) * (d - e)) / (n - 1): (a + (b - c) * (d - e)) / n}
- say: That is the value without the square root.
  change: {sqrt(a): a}
- say: That is the value if the step function gives 1 at exactly 0.
  change: {step(a): a >= 0}
