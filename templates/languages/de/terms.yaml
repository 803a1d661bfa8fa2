# German, model-translated: no native speaker has checked it.
a majority class: eine Mehrheitsklasse
accuracy: Genauigkeit
action: Aktion
actual: tatsächlich
actual share: tatsächlicher Anteil
actually: tatsächlich
actually in it: tatsächlich darin
after: danach
and: und
as a decimal: dezimal
baseline: Referenz
batch normalisation: Batch-Normalisierung
best: am besten
best action: beste Aktion
bias: Bias
both: beides
candidate: Kandidat
candidates: Kandidaten
centroid: Zentroid
channel: Kanal
chosen: gewählt
class: Klasse
closed: abgeschlossen
cluster: Cluster
clusters: Cluster
col: Spalte
column: Spalte
combinations: Kombinationen
commonest frequent superset: häufigste häufige Obermenge
component: Komponente
confidence: Konfidenz
connections: Verbindungen
constraint: Bedingung
convolution: Faltung
correct: richtig
correct predictions: richtige Vorhersagen
count: Anzahl
counts in each branch: Anzahlen je Zweig
cumsum: Partialsummen
cumulative: kumuliert
dense: vollständig verbunden
density: Dichte
dot: Skalarprodukt
down: unten
eigenvalue: Eigenwert
eigenvalues: Eigenwerte
entropy: Entropie
entry: Eintrag
episode: Episode
epoch: Epoche
equation: Gleichung
example: Beispiel
examples: Beispiele
examples in it: Beispiele darin
exit: Ausgang
factors, in that order: Faktoren in dieser Reihenfolge
false positives: falsch Positive
feature: Merkmal
free parameters: freie Parameter
frequent: häufig
from: von
gain: Gewinn
gainratio: Gewinnverhältnis
gradient: Gradient
greedy action: gierige Aktion
height: Höhe
if: wenn
initial value: Anfangswert
inputs: Eingänge
inside the margin: innerhalb des Randes
irreducible error: irreduzibler Fehler
is infrequent: ist nicht häufig
item: Item
items: Items
itemset: Itemmenge
iteration: Iteration
joined from: gebildet aus
joint: gemeinsam
label: Klasse
largest: Maximum
layer: Schicht
left: links
left after pruning: nach dem Verwerfen
len: Länge
length: Länge
lift: Lift
likelihood of: Likelihood von
macro: makro
macro average: Makro-Mittel
margin: Margin
maximal: maximal
mean: Mittelwert
median: Median
merge: Fusion
micro average: Mikro-Mittel
misclassified: falsch klassifiziert
misclassified examples: falsch klassifizierte Beispiele
mistake: Fehler
moved: gewechselt
multiplier: Faktor
nearest other cluster: nächstes anderes Cluster
negatives: Negative
neighbour: Nachbar
neighbours: Nachbarn
new value: neuer Wert
"no": nein
node: Knoten
none: keine
note: Anmerkung
of: von
on an edge: auf dem Rand
otherwise: sonst
out: aus
output: Ausgabe
outside the margin: außerhalb des Randes
pairs: Paare
parameters: Parameter
place: Rang
pooling: Pooling
position: Lage
positives: Positive
precision: Präzision
predicted: vorhergesagt
predicted share: vorhergesagter Anteil
predicted to be: so vorhergesagt
prediction: Vorhersage
probability: Wahrscheinlichkeit
product: Produkt
pruned: verworfen
purity: Reinheit
recall: Trefferquote
reward: Belohnung
right: rechts
right side: rechte Seite
round: Runde
round(): runden
row: Zeile
rule: Regel
shape: Form
share of the variance: Varianzanteil
sign(): sgn
size: Größe
size of the new cluster: Größe des neuen Clusters
sort: sortiert
split: Aufteilung
splitinfo: Teilungsinformation
squared distances: quadrierte Abstände
start: Anfang
state: Zustand
step: Schritt
step(): Stufe
stump: Stumpf
sum: Summe
sum of: Summe von
support: Support
symbol: Symbol
target: Zielwert
their distances: ihre Abstände
their targets: ihre Zielwerte
threshold: Schwellenwert
tie: Gleichstand
ties: Gleichstände
to: zu
total: Summe
training error of the vote so far: Trainingsfehler bisher
true positives: richtig Positive
unit: Neuron
units: Neuronen
up: oben
update: Aktualisierung
values: Werte
variable: Variable
variance: Varianz
variance explained: erklärte Varianz
votes for: Stimmen für
weak learner: schwacher Lerner
weight: Gewicht
weighted: gewichtet
weighted average: gewichtetes Mittel
weighted mean of: gewichtetes Mittel von
weighted sum: gewichtete Summe
weights: Gewichte
where: wobei
wins: richtige Paare
with: mit
with the numbers: eingesetzt
working: Rechnung
wrong voters: falsche Stimmen
"yes": ja
