# French, model-translated: no native speaker has checked it.
empty: formule vide
short fraction: "{top} sur {bottom}"
fraction: la fraction {top} sur {bottom}, fin de fraction,
choose: "{bottom} parmi {top}"
short square root: racine de {body}
square root: la racine carrée de {body}, fin de racine,
root: racine d’indice {index} de {body}, fin de racine,
crossed out: "{body}, barré,"
table: "tableau de {rows} sur {columns} : {body} fin du tableau"
row: "ligne {number} : {cells};"
next line: ", ligne suivante,"
sub: "{base} indice {script}"
long sub: "{base} indice {script}, fin d’indice,"
power: "{base} puissance {script}"
long power: "{base} puissance {script}, fin d’exposant,"
index: "{base} exposant {script}"
from to: "{base} de {lower} à {upper} de"
over: "{base} sur {lower} de"
up to: "{base} jusqu’à {upper} de"
below: "{base} avec {label} en dessous,"
above: "{base} avec {label} au-dessus,"
labelled: "{base}, annoté {label},"
power 2: "{base} au carré"
power 3: "{base} au cube"
power −1: "{base} puissance moins 1"
power T: "{base} exposant T"
power ⊤: "{base} transposé"
power ⊺: "{base} transposé"
power 𝖳: "{base} transposé"
power ′: "{base} prime"
power ″: "{base} seconde"
power ‴: "{base} tierce"
power ∗: "{base} étoile"
power ⋆: "{base} étoile"
power ∘: "{base} degrés"
power †: "{base} dague"
power +: "{base} plus"
power −: "{base} moins"
overline: "{base} barre"
underline: "{base} souligné"
"accent \u0302": "{base} chapeau"
"accent \u0303": "{base} tilde"
"accent \u0304": "{base} barre"
"accent \u0307": "{base} point"
"accent \u0308": "{base} deux points"
"accent \u20db": "{base} trois points"
"accent \u030c": "{base} caron"
"accent \u0306": "{base} brève"
"accent \u0301": "{base} accent aigu"
"accent \u0300": "{base} accent grave"
"accent \u030a": "{base} rond"
"accent \u20d7": vecteur {base}
"accent \u20d6": "{base} flèche à gauche"
bold: "{letter} gras"
script: "{letter} calligraphique"
double-struck: "{letter} ajouré"
fraktur: "{letter} gothique"
"+": plus
−: moins
±: plus ou moins
∓: moins ou plus
×: fois
⋅: point
·: point
∗: étoile
÷: divisé par
"/": sur
∘: rond
⊙: fois, terme à terme,
⊗: produit tensoriel
⊕: plus cerclé
∪: union
∩: inter
∖: privé de
∧: et
∨: ou
¬: non
"!": factorielle
"%": pour cent
∑: la somme
∏: le produit
∫: l’intégrale
∬: l’intégrale double
∮: l’intégrale de contour
⋃: l’union
⋂: l’intersection
∂: d rond
∇: nabla
∀: pour tout
∃: il existe
"=": égale
≠: différent de
≈: environ égal à
≡: équivaut à
≔: est défini par
≜: est défini par
"<": inférieur à
">": supérieur à
≤: inférieur ou égal à
≥: supérieur ou égal à
⩽: inférieur ou égal à
⩾: supérieur ou égal à
≪: très inférieur à
≫: très supérieur à
≻: succède à
⪰: succède ou est égal à
∝: proportionnel à
∼: suit la loi
∈: appartient à
∉: n’appartient pas à
⊂: inclus dans
⊆: inclus dans ou égal à
∣: sachant
⟂: perpendiculaire à
←: devient
→: vers
⟶: vers
↦: a pour image
⇒: implique
⟹: implique
⇔: si et seulement si
⟺: si et seulement si
"(": parenthèse ouvrante
")": parenthèse fermante
"[": crochet ouvrant
"]": crochet fermant
"{": accolade ouvrante
"}": accolade fermante
⟨: chevron ouvrant
⟩: chevron fermant
⌊: début de partie entière
⌋: fin de partie entière
⌈: début de partie entière supérieure
⌉: fin de partie entière supérieure
"|": barre
‖: double barre
∥: double barre
":": deux-points
…: et ainsi de suite
⋯: et ainsi de suite
⋮: et ainsi de suite
⋱: et ainsi de suite
′: prime
∞: l’infini
∅: l’ensemble vide
⊤: transposé
ℓ: l
ln: logarithme népérien
lim: la limite
det: le déterminant de
α: alpha
β: bêta
γ: gamma
δ: delta
ε: epsilon
ϵ: epsilon
ζ: zêta
η: êta
θ: thêta
ϑ: thêta
ι: iota
κ: kappa
λ: lambda
μ: mu
ν: nu
ξ: xi
π: pi
ρ: rhô
σ: sigma
τ: tau
υ: upsilon
φ: phi
ϕ: phi
χ: khi
ψ: psi
ω: oméga
Γ: gamma majuscule
Δ: delta majuscule
Θ: thêta majuscule
Λ: lambda majuscule
Ξ: xi majuscule
Π: pi majuscule
Σ: sigma majuscule
Φ: phi majuscule
Ψ: psi majuscule
Ω: oméga majuscule
