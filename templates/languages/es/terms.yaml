# Spanish, model-translated: no native speaker has checked it.
accuracy: exactitud
actual share: proporción real
actually: real
after: después
and: "y"
as a decimal: en decimal
baseline: referencia
best: mejor
bias: sesgo
chosen: elegido
class: clase
cluster: grupo
col: columna
constraint: restricción
correct: correcto
correct predictions: predicciones correctas
counts in each branch: recuentos por rama
cumsum: acumulado
dot: producto escalar
eigenvalues: autovalores
entropy: entropía
epoch: época
equation: ecuación
example: ejemplo
examples: ejemplos
gain: ganancia
gainratio: razón de ganancia
gradient: gradiente
if: si
irreducible error: error irreducible
iteration: iteración
len: longitud
likelihood of: verosimilitud de
macro: macro
macro average: media macro
mean: media
median: mediana
micro average: media micro
misclassified examples: ejemplos mal clasificados
mistake: error
moved: cambió
negatives: negativos
neighbour: vecino
new value: nuevo valor
"no": "no"
node: nodo
none: ninguno
note: nota
of: de
otherwise: en otro caso
place: puesto
positives: positivos
precision: precisión
predicted: predicho
predicted share: proporción predicha
prediction: predicción
recall: exhaustividad
right side: lado derecho
round: ronda
round(): redondeo
row: fila
rule: regla
sign(): sgn
sort: orden
split: división
splitinfo: información de división
start: inicio
step: paso
step(): escalón
stump: tocón
sum: suma
sum of: suma de
support: soporte
threshold: umbral
tie: empate
ties: empates
to: a
total: total
training error of the vote so far: error de entrenamiento hasta ahora
variance: varianza
votes for: votos para
weak learner: clasificador débil
weight: peso
weighted: ponderado
weighted average: media ponderada
weighted mean of: media ponderada de
weighted sum: suma ponderada
where: donde
wins: pares concordantes
with the numbers: con los valores
working: cálculo
wrong voters: votos erróneos
"yes": sí
