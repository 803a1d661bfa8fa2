# The words that `{{ name.equations.QUESTION }}` may print: names in formulas, and the headings and cells of tables.
# To translate, change what stands after each colon. A capital in the English is kept.
accuracy: accuracy
actual share: actual share
actually: actually
after: after
and: and
as a decimal: as a decimal
baseline: baseline
best: best
bias: bias
chosen: chosen
class: class
cluster: cluster
col: col
constraint: constraint
correct: correct
correct predictions: correct predictions
counts in each branch: counts in each branch
cumsum: cumsum
dot: dot
eigenvalues: eigenvalues
entropy: entropy
epoch: epoch
equation: equation
example: example
examples: examples
gain: gain
gainratio: gainratio
gradient: gradient
if: if
irreducible error: irreducible error
iteration: iteration
len: len
likelihood of: likelihood of
macro: macro
macro average: macro average
mean: mean
median: median
micro average: micro average
misclassified examples: misclassified examples
mistake: mistake
moved: moved
negatives: negatives
neighbour: neighbour
new value: new value
"no": "no"
node: node
none: none
note: note
of: of
otherwise: otherwise
place: place
positives: positives
precision: precision
predicted: predicted
predicted share: predicted share
prediction: prediction
recall: recall
right side: right side
round: round
round(): round()
row: row
rule: rule
sign(): sign()
sort: sort
split: split
splitinfo: splitinfo
start: start
step: step
step(): step()
stump: stump
sum: sum
sum of: sum of
support: support
threshold: threshold
tie: tie
ties: ties
to: to
total: total
training error of the vote so far: training error of the vote so far
variance: variance
votes for: votes for
weak learner: weak learner
weight: weight
weighted: weighted
weighted average: weighted average
weighted mean of: weighted mean of
weighted sum: weighted sum
where: where
wins: wins
with the numbers: with the numbers
working: working
wrong voters: wrong voters
"yes": "yes"
