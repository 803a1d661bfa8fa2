- say: That is the joint probability, before it is divided by the probability of the evidence.
  in: '*\mid*'
  change: {a / b: a}
- say: That is the prior probability, before the evidence is taken into account.
  when: r.prior
  answers: {posterior_: "(r.prior | items | list)[n - 1][1]"}
- say: That counts every entry. The probabilities sum to 1, so one of them is not free.
  answers: {joint_parameters: x + 1}
- say: That is the count for the full joint distribution, without the network's independences.
  answers: {parameters: r.joint_parameters}
- say: That is the answer without smoothing.
  options: {smoothing: 0}
