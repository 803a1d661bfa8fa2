# German, model-translated: no native speaker has checked it.
accuracy: Genauigkeit
actual share: tatsächlicher Anteil
actually: tatsächlich
after: danach
and: und
as a decimal: dezimal
baseline: Referenz
best: am besten
bias: Bias
chosen: gewählt
class: Klasse
cluster: Cluster
col: Spalte
constraint: Bedingung
correct: richtig
correct predictions: richtige Vorhersagen
counts in each branch: Anzahlen je Zweig
cumsum: Partialsummen
dot: Skalarprodukt
eigenvalues: Eigenwerte
entropy: Entropie
epoch: Epoche
equation: Gleichung
example: Beispiel
examples: Beispiele
gain: Gewinn
gainratio: Gewinnverhältnis
gradient: Gradient
if: wenn
irreducible error: irreduzibler Fehler
iteration: Iteration
len: Länge
likelihood of: Likelihood von
macro: makro
macro average: Makro-Mittel
mean: Mittelwert
median: Median
micro average: Mikro-Mittel
misclassified examples: falsch klassifizierte Beispiele
mistake: Fehler
moved: gewechselt
negatives: Negative
neighbour: Nachbar
new value: neuer Wert
"no": nein
node: Knoten
none: keine
note: Anmerkung
of: von
otherwise: sonst
place: Rang
positives: Positive
precision: Präzision
predicted: vorhergesagt
predicted share: vorhergesagter Anteil
prediction: Vorhersage
recall: Trefferquote
right side: rechte Seite
round: Runde
round(): runden
row: Zeile
rule: Regel
sign(): sgn
sort: sortiert
split: Aufteilung
splitinfo: Teilungsinformation
start: Anfang
step: Schritt
step(): Stufe
stump: Stumpf
sum: Summe
sum of: Summe von
support: Anzahl
threshold: Schwellenwert
tie: Gleichstand
ties: Gleichstände
to: zu
total: Summe
training error of the vote so far: Trainingsfehler bisher
variance: Varianz
votes for: Stimmen für
weak learner: schwacher Lerner
weight: Gewicht
weighted: gewichtet
weighted average: gewichtetes Mittel
weighted mean of: gewichtetes Mittel von
weighted sum: gewichtete Summe
where: wobei
wins: richtige Paare
with the numbers: eingesetzt
working: Rechnung
wrong voters: falsche Stimmen
"yes": ja
