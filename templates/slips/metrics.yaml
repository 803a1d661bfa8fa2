- say: That is the recall, which divides by the actual positives.
  answers: {precision: r.recall, macro_precision: r.macro.recall}
- say: That is the precision, which divides by the predicted positives.
  answers: {recall: r.precision, macro_recall: r.macro.precision}
- say: That is the arithmetic mean of precision and recall. F1 is their harmonic mean.
  answers: {f1: (r.precision + r.recall) / 2}
- say: That is the value with precision and recall in each other's places.
  answers: {f_beta: (1 + g.beta ** 2) * r.precision * r.recall / (g.beta ** 2 * r.recall + r.precision)}
- say: That is the error rate, which is 1 minus the accuracy.
  answers: {accuracy: 1 - x, baseline: 1 - x}
- say: That is the plain mean over the classes, not weighted by their support.
  answers: {weighted_f1: r.macro.f1, micro_f1: r.macro.f1}
- say: That is the mean weighted by the classes' support, not their plain mean.
  answers: {macro_precision: r.weighted.precision, macro_recall: r.weighted.recall, macro_f1: r.weighted.f1}
- say: That is the F1 of the mean precision and the mean recall, not the mean of the classes' F1.
  answers: {macro_f1: 2 * r.macro.precision * r.macro.recall / (r.macro.precision + r.macro.recall)}
- say: That is the value if tied scores count for nothing. Each tie counts a half.
  change: {ties: 0}
- say: That is the area above the ROC curve.
  answers: {auc: 1 - x}
