# French, model-translated: no native speaker has checked it.
accuracy: exactitude
actual share: part réelle
actually: réel
after: après
and: et
as a decimal: en décimal
baseline: référence
best: meilleur
bias: biais
chosen: choisi
class: classe
cluster: groupe
col: colonne
constraint: contrainte
correct: correct
correct predictions: prédictions correctes
counts in each branch: effectifs par branche
cumsum: cumul
dot: produit scalaire
eigenvalues: valeurs propres
entropy: entropie
epoch: époque
equation: équation
example: exemple
examples: exemples
gain: gain
gainratio: rapport de gain
gradient: gradient
if: si
irreducible error: erreur irréductible
iteration: itération
len: longueur
likelihood of: vraisemblance de
macro: macro
macro average: moyenne macro
mean: moyenne
median: médiane
micro average: moyenne micro
misclassified examples: exemples mal classés
mistake: erreur
moved: déplacé
negatives: négatifs
neighbour: voisin
new value: nouvelle valeur
"no": non
node: nœud
none: aucun
note: remarque
of: sur
otherwise: sinon
place: rang
positives: positifs
precision: précision
predicted: prédit
predicted share: part prédite
prediction: prédiction
recall: rappel
right side: second membre
round: tour
round(): arrondi
row: ligne
rule: règle
sign(): sgn
sort: tri
split: division
splitinfo: information de division
start: départ
step: étape
step(): échelon
stump: souche
sum: somme
sum of: somme de
support: effectif
threshold: seuil
tie: égalité
ties: égalités
to: à
total: total
training error of the vote so far: erreur d’apprentissage à ce stade
variance: variance
votes for: votes pour
weak learner: classifieur faible
weight: poids
weighted: pondéré
weighted average: moyenne pondérée
weighted mean of: moyenne pondérée de
weighted sum: somme pondérée
where: où
wins: paires concordantes
with the numbers: avec les valeurs
working: calcul
wrong voters: votes erronés
"yes": oui
