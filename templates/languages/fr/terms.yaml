# French, model-translated: no native speaker has checked it.
a majority class: une classe majoritaire
accuracy: exactitude
action: action
actual: réel
actual share: part réelle
actually: réel
actually in it: effectif réel
after: après
and: et
as a decimal: en décimal
baseline: référence
batch normalisation: normalisation par lots
best: meilleur
best action: meilleure action
bias: biais
both: les deux
candidate: candidat
candidates: candidats
centroid: centroïde
channel: canal
chosen: choisi
class: classe
closed: fermé
cluster: groupe
clusters: groupes
col: colonne
column: colonne
combinations: combinaisons
commonest frequent superset: sur-ensemble le plus fréquent
component: composante
confidence: confiance
connections: connexions
constraint: contrainte
convolution: convolution
correct: correct
correct predictions: prédictions correctes
count: effectif
counts in each branch: effectifs par branche
cumsum: cumul
cumulative: cumul
dense: dense
density: densité
dot: produit scalaire
down: bas
eigenvalue: valeur propre
eigenvalues: valeurs propres
entropy: entropie
entry: coefficient
episode: épisode
epoch: époque
equation: équation
example: exemple
examples: exemples
examples in it: ses exemples
exit: sortie
factors, in that order: facteurs, dans cet ordre
false positives: faux positifs
feature: attribut
free parameters: paramètres libres
frequent: fréquent
from: depuis
gain: gain
gainratio: rapport de gain
gradient: gradient
greedy action: action gloutonne
height: hauteur
if: si
initial value: valeur initiale
inputs: entrées
inside the margin: dans la marge
irreducible error: erreur irréductible
is infrequent: est non fréquent
item: item
items: items
itemset: ensemble d’items
iteration: itération
joined from: formé de
joint: conjointe
label: étiquette
largest: maximum
layer: couche
left: gauche
left after pruning: après élagage
len: longueur
length: longueur
lift: lift
likelihood of: vraisemblance de
macro: macro
macro average: moyenne macro
margin: marge
maximal: maximal
mean: moyenne
median: médiane
merge: fusion
micro average: moyenne micro
misclassified: mal classé
misclassified examples: exemples mal classés
mistake: erreur
moved: déplacé
multiplier: facteur
nearest other cluster: autre groupe le plus proche
negatives: négatifs
neighbour: voisin
neighbours: voisins
new value: nouvelle valeur
"no": non
node: nœud
none: aucun
note: remarque
of: sur
on an edge: sur un bord
otherwise: sinon
out: sortie
output: sortie
outside the margin: hors de la marge
pairs: paires
parameters: paramètres
place: rang
pooling: agrégation
position: position
positives: positifs
precision: précision
predicted: prédit
predicted share: part prédite
predicted to be: effectif prédit
prediction: prédiction
probability: probabilité
product: produit
pruned: élagué
purity: pureté
recall: rappel
reward: récompense
right: droite
right side: second membre
round: tour
round(): arrondi
row: ligne
rule: règle
shape: forme
share of the variance: part de la variance
sign(): sgn
size: taille
size of the new cluster: taille du nouveau groupe
sort: tri
split: division
splitinfo: information de division
squared distances: distances au carré
start: départ
state: état
step: étape
step(): échelon
stump: souche
sum: somme
sum of: somme de
support: support
symbol: symbole
target: cible
their distances: leurs distances
their targets: leurs cibles
threshold: seuil
tie: égalité
ties: égalités
to: à
total: total
training error of the vote so far: erreur d’apprentissage à ce stade
true positives: vrais positifs
unit: neurone
units: neurones
up: haut
update: mise à jour
values: valeurs
variable: variable
variance: variance
variance explained: variance expliquée
votes for: votes pour
weak learner: classifieur faible
weight: poids
weighted: pondéré
weighted average: moyenne pondérée
weighted mean of: moyenne pondérée de
weighted sum: somme pondérée
weights: poids
where: où
wins: paires concordantes
with: avec
with the numbers: avec les valeurs
working: calcul
wrong voters: votes erronés
"yes": oui
