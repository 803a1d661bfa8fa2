# The words that `{{ name.equations.QUESTION }}` may print: names in formulas, and the headings and cells of tables.
# To translate, change what stands after each colon. A capital in the English is kept.
a majority class: a majority class
accuracy: accuracy
action: action
actual: actual
actual share: actual share
actually: actually
actually in it: actually in it
after: after
and: and
as a decimal: as a decimal
baseline: baseline
batch normalisation: batch normalisation
best: best
best action: best action
bias: bias
both: both
candidate: candidate
candidates: candidates
centroid: centroid
channel: channel
chosen: chosen
class: class
closed: closed
cluster: cluster
clusters: clusters
col: col
column: column
combinations: combinations
commonest frequent superset: commonest frequent superset
component: component
confidence: confidence
connections: connections
constraint: constraint
convolution: convolution
correct: correct
correct predictions: correct predictions
count: count
counts in each branch: counts in each branch
cumsum: cumsum
cumulative: cumulative
dense: dense
density: density
dot: dot
down: down
eigenvalue: eigenvalue
eigenvalues: eigenvalues
entropy: entropy
entry: entry
episode: episode
epoch: epoch
equation: equation
example: example
examples: examples
examples in it: examples in it
exit: exit
factors, in that order: factors, in that order
false positives: false positives
feature: feature
free parameters: free parameters
frequent: frequent
from: from
gain: gain
gainratio: gainratio
gradient: gradient
greedy action: greedy action
height: height
if: if
initial value: initial value
inputs: inputs
inside the margin: inside the margin
irreducible error: irreducible error
is infrequent: is infrequent
item: item
items: items
itemset: itemset
iteration: iteration
joined from: joined from
joint: joint
label: label
largest: largest
layer: layer
left: left
left after pruning: left after pruning
len: len
length: length
lift: lift
likelihood of: likelihood of
macro: macro
macro average: macro average
margin: margin
maximal: maximal
mean: mean
median: median
merge: merge
micro average: micro average
misclassified: misclassified
misclassified examples: misclassified examples
mistake: mistake
moved: moved
multiplier: multiplier
nearest other cluster: nearest other cluster
negatives: negatives
neighbour: neighbour
neighbours: neighbours
new value: new value
"no": "no"
node: node
none: none
note: note
of: of
on an edge: on an edge
otherwise: otherwise
out: out
output: output
outside the margin: outside the margin
pairs: pairs
parameters: parameters
place: place
pooling: pooling
position: position
positives: positives
precision: precision
predicted: predicted
predicted share: predicted share
predicted to be: predicted to be
prediction: prediction
probability: probability
product: product
pruned: pruned
purity: purity
recall: recall
reward: reward
right: right
right side: right side
round: round
round(): round()
row: row
rule: rule
shape: shape
share of the variance: share of the variance
sign(): sign()
size: size
size of the new cluster: size of the new cluster
sort: sort
split: split
splitinfo: splitinfo
squared distances: squared distances
start: start
state: state
step: step
step(): step()
stump: stump
sum: sum
sum of: sum of
support: support
symbol: symbol
target: target
their distances: their distances
their targets: their targets
threshold: threshold
tie: tie
ties: ties
to: to
total: total
training error of the vote so far: training error of the vote so far
true positives: true positives
unit: unit
units: units
up: up
update: update
values: values
variable: variable
variance: variance
variance explained: variance explained
votes for: votes for
weak learner: weak learner
weight: weight
weighted: weighted
weighted average: weighted average
weighted mean of: weighted mean of
weighted sum: weighted sum
weights: weights
where: where
wins: wins
with: with
with the numbers: with the numbers
working: working
wrong voters: wrong voters
"yes": "yes"
