# Spanish, model-translated: no native speaker has checked it.
a majority class: una clase mayoritaria
accuracy: exactitud
action: acción
actual: real
actual share: proporción real
actually: real
actually in it: recuento real
after: después
and: "y"
as a decimal: en decimal
baseline: referencia
batch normalisation: normalización por lotes
best: mejor
best action: mejor acción
bias: sesgo
both: ambos
candidate: candidato
candidates: candidatos
centroid: centroide
channel: canal
chosen: elegido
class: clase
closed: cerrado
cluster: grupo
clusters: grupos
col: columna
column: columna
combinations: combinaciones
commonest frequent superset: superconjunto más frecuente
component: componente
confidence: confianza
connections: conexiones
constraint: restricción
convolution: convolución
correct: correcto
correct predictions: predicciones correctas
count: recuento
counts in each branch: recuentos por rama
cumsum: acumulado
cumulative: acumulada
dense: densa
density: densidad
dot: producto escalar
down: abajo
eigenvalue: autovalor
eigenvalues: autovalores
entropy: entropía
entry: elemento
episode: episodio
epoch: época
equation: ecuación
example: ejemplo
examples: ejemplos
examples in it: sus ejemplos
exit: salida
factors, in that order: factores, en ese orden
false positives: falsos positivos
feature: atributo
free parameters: parámetros libres
frequent: frecuente
from: desde
gain: ganancia
gainratio: razón de ganancia
gradient: gradiente
greedy action: acción voraz
height: altura
if: si
initial value: valor inicial
inputs: entradas
inside the margin: dentro del margen
irreducible error: error irreducible
is infrequent: no es frecuente
item: ítem
items: ítems
itemset: conjunto de ítems
iteration: iteración
joined from: formado por
joint: conjunta
label: etiqueta
largest: máximo
layer: capa
left: izquierda
left after pruning: tras la poda
len: longitud
length: longitud
lift: lift
likelihood of: verosimilitud de
macro: macro
macro average: media macro
margin: margen
maximal: maximal
mean: media
median: mediana
merge: fusión
micro average: media micro
misclassified: mal clasificado
misclassified examples: ejemplos mal clasificados
mistake: error
moved: cambió
multiplier: factor
nearest other cluster: otro grupo más cercano
negatives: negativos
neighbour: vecino
neighbours: vecinos
new value: nuevo valor
"no": "no"
node: nodo
none: ninguno
note: nota
of: de
on an edge: en un borde
otherwise: en otro caso
out: salida
output: salida
outside the margin: fuera del margen
pairs: pares
parameters: parámetros
place: puesto
pooling: agrupación
position: posición
positives: positivos
precision: precisión
predicted: predicho
predicted share: proporción predicha
predicted to be: recuento predicho
prediction: predicción
probability: probabilidad
product: producto
pruned: podado
purity: pureza
recall: exhaustividad
reward: recompensa
right: derecha
right side: lado derecho
round: ronda
round(): redondeo
row: fila
rule: regla
shape: forma
share of the variance: proporción de la varianza
sign(): sgn
size: tamaño
size of the new cluster: tamaño del nuevo grupo
sort: orden
split: división
splitinfo: información de división
squared distances: distancias al cuadrado
start: inicio
state: estado
step: paso
step(): escalón
stump: tocón
sum: suma
sum of: suma de
support: soporte
symbol: símbolo
target: objetivo
their distances: sus distancias
their targets: sus objetivos
threshold: umbral
tie: empate
ties: empates
to: a
total: total
training error of the vote so far: error de entrenamiento hasta ahora
true positives: verdaderos positivos
unit: neurona
units: neuronas
up: arriba
update: actualización
values: valores
variable: variable
variance: varianza
variance explained: varianza explicada
votes for: votos para
weak learner: clasificador débil
weight: peso
weighted: ponderado
weighted average: media ponderada
weighted mean of: media ponderada de
weighted sum: suma ponderada
weights: pesos
where: donde
wins: pares concordantes
with: con
with the numbers: con los valores
working: cálculo
wrong voters: votos erróneos
"yes": sí
