- say: That is the value without the discount.
  change: {discount: 1}
- say: That is the value with the immediate reward discounted too.
  change: {"'r' + discount * v": "discount * ('r' + v)"}
- say: That is the value with the immediate reward left out.
  change: {"'r' + discount * v": discount * v}
- say: That is the answer if every move goes the way that was chosen.
  options: {slip: 0}
