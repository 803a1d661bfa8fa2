- say: That is the value without the binomial coefficient, which counts the ways to choose the wrong voters.
  change: {"choose(a, b)": 1}
- say: That is the value without the probability that the other voters are right.
  change: {(1 - error)^a: 1}
- say: That is the probability that the vote is right.
  answers: {error: 1 - x}
- say: That is the value if an even split counts as wrong.
  options: {ties: wrong}
- say: That is the value if an even split counts as right.
  options: {ties: right}
