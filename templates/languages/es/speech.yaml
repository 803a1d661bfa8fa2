# Spanish, model-translated: no native speaker has checked it.
empty: fórmula vacía
short fraction: "{top} entre {bottom}"
fraction: la fracción {top} entre {bottom}, fin de fracción,
choose: "{top} sobre {bottom}"
short square root: raíz de {body}
square root: la raíz cuadrada de {body}, fin de raíz,
root: raíz de índice {index} de {body}, fin de raíz,
crossed out: "{body}, tachado,"
table: "tabla de {rows} por {columns}: {body} fin de tabla"
row: "fila {number}: {cells};"
next line: ", línea siguiente,"
sub: "{base} sub {script}"
long sub: "{base} sub {script}, fin de subíndice,"
power: "{base} elevado a {script}"
long power: "{base} elevado a {script}, fin de exponente,"
index: "{base} superíndice {script}"
from to: "{base} desde {lower} hasta {upper} de"
over: "{base} sobre {lower} de"
up to: "{base} hasta {upper} de"
below: "{base} con {label} debajo,"
above: "{base} con {label} encima,"
labelled: "{base}, con la etiqueta {label},"
power 2: "{base} al cuadrado"
power 3: "{base} al cubo"
power −1: "{base} elevado a menos 1"
power T: "{base} superíndice T"
power ⊤: "{base} traspuesta"
power ⊺: "{base} traspuesta"
power 𝖳: "{base} traspuesta"
power ′: "{base} prima"
power ″: "{base} doble prima"
power ‴: "{base} triple prima"
power ∗: "{base} estrella"
power ⋆: "{base} estrella"
power ∘: "{base} grados"
power †: "{base} daga"
power +: "{base} más"
power −: "{base} menos"
overline: "{base} barra"
underline: "{base} subrayado"
"accent \u0302": "{base} gorro"
"accent \u0303": "{base} tilde"
"accent \u0304": "{base} barra"
"accent \u0307": "{base} punto"
"accent \u0308": "{base} dos puntos"
"accent \u20db": "{base} tres puntos"
"accent \u030c": "{base} carón"
"accent \u0306": "{base} breve"
"accent \u0301": "{base} acento agudo"
"accent \u0300": "{base} acento grave"
"accent \u030a": "{base} anillo"
"accent \u20d7": vector {base}
"accent \u20d6": "{base} flecha a la izquierda"
bold: "{letter} negrita"
script: "{letter} caligráfica"
double-struck: "{letter} de doble trazo"
fraktur: "{letter} gótica"
"+": más
−: menos
±: más o menos
∓: menos o más
×: por
⋅: punto
·: punto
∗: asterisco
÷: dividido por
"/": entre
∘: compuesta con
⊙: por, elemento a elemento,
⊗: producto tensorial
⊕: más en círculo
∪: unión
∩: intersección
∖: menos
∧: "y"
∨: o
¬: "no"
"!": factorial
"%": por ciento
∑: la suma
∏: el producto
∫: la integral
∬: la integral doble
∮: la integral de contorno
⋃: la unión
⋂: la intersección
∂: parcial
∇: nabla
∀: para todo
∃: existe
"=": igual a
≠: distinto de
≈: aproximadamente igual a
≡: equivale a
≔: se define como
≜: se define como
"<": menor que
">": mayor que
≤: menor o igual que
≥: mayor o igual que
⩽: menor o igual que
⩾: mayor o igual que
≪: mucho menor que
≫: mucho mayor que
≻: sucede a
⪰: sucede o es igual a
∝: proporcional a
∼: se distribuye como
∈: pertenece a
∉: no pertenece a
⊂: subconjunto de
⊆: subconjunto de o igual a
∣: dado
⟂: perpendicular a
←: pasa a ser
→: tiende a
⟶: tiende a
↦: se transforma en
⇒: implica
⟹: implica
⇔: si y solo si
⟺: si y solo si
"(": abre paréntesis
")": cierra paréntesis
"[": abre corchete
"]": cierra corchete
"{": abre llave
"}": cierra llave
⟨: abre paréntesis angular
⟩: cierra paréntesis angular
⌊: abre suelo
⌋: cierra suelo
⌈: abre techo
⌉: cierra techo
"|": barra
‖: doble barra
∥: doble barra
":": dos puntos
…: y así sucesivamente
⋯: y así sucesivamente
⋮: y así sucesivamente
⋱: y así sucesivamente
′: prima
∞: infinito
∅: el conjunto vacío
⊤: traspuesta
ℓ: ele
ln: logaritmo natural
lim: el límite
det: el determinante de
α: alfa
β: beta
γ: gamma
δ: delta
ε: épsilon
ϵ: épsilon
ζ: dseta
η: eta
θ: theta
ϑ: theta
ι: iota
κ: kappa
λ: lambda
μ: mu
ν: nu
ξ: xi
π: pi
ρ: ro
σ: sigma
τ: tau
υ: ípsilon
φ: fi
ϕ: fi
χ: ji
ψ: psi
ω: omega
Γ: gamma mayúscula
Δ: delta mayúscula
Θ: theta mayúscula
Λ: lambda mayúscula
Ξ: xi mayúscula
Π: pi mayúscula
Σ: sigma mayúscula
Φ: fi mayúscula
Ψ: psi mayúscula
Ω: omega mayúscula
