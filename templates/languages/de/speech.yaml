# German, model-translated: no native speaker has checked it.
empty: leere Formel
short fraction: "{top} durch {bottom}"
fraction: Bruch {top} durch {bottom}, Bruchende,
choose: "{top} über {bottom}"
short square root: Wurzel {body}
square root: Quadratwurzel aus {body}, Wurzelende,
root: "{index}-te Wurzel aus {body}, Wurzelende,"
crossed out: "{body}, durchgestrichen,"
table: "Tabelle mit {rows} mal {columns}: {body} Tabellenende"
row: "Zeile {number}: {cells};"
next line: ", nächste Zeile,"
sub: "{base} Index {script}"
long sub: "{base} Index {script}, Indexende,"
power: "{base} hoch {script}"
long power: "{base} hoch {script}, Exponentende,"
index: "{base} oberer Index {script}"
from to: "{base} von {lower} bis {upper} über"
over: "{base} über {lower} von"
up to: "{base} bis {upper} über"
below: "{base} mit {label} darunter,"
above: "{base} mit {label} darüber,"
labelled: "{base}, beschriftet mit {label},"
power 2: "{base} Quadrat"
power 3: "{base} hoch 3"
power −1: "{base} hoch minus 1"
power T: "{base} hoch T"
power ⊤: "{base} transponiert"
power ⊺: "{base} transponiert"
power 𝖳: "{base} transponiert"
power ′: "{base} Strich"
power ″: "{base} zwei Strich"
power ‴: "{base} drei Strich"
power ∗: "{base} Stern"
power ⋆: "{base} Stern"
power ∘: "{base} Grad"
power †: "{base} Kreuz"
power +: "{base} plus"
power −: "{base} minus"
overline: "{base} quer"
underline: "{base} unterstrichen"
"accent \u0302": "{base} Dach"
"accent \u0303": "{base} Tilde"
"accent \u0304": "{base} quer"
"accent \u0307": "{base} Punkt"
"accent \u0308": "{base} zwei Punkt"
"accent \u20db": "{base} drei Punkt"
"accent \u030c": "{base} Häkchen"
"accent \u0306": "{base} Breve"
"accent \u0301": "{base} Akut"
"accent \u0300": "{base} Gravis"
"accent \u030a": "{base} Kringel"
"accent \u20d7": Vektor {base}
"accent \u20d6": "{base} Pfeil nach links"
bold: fett {letter}
script: Schreibschrift {letter}
double-struck: Doppelstrich {letter}
fraktur: Fraktur {letter}
"+": plus
−: minus
±: plus minus
∓: minus plus
×: mal
⋅: mal
·: mal
∗: Stern
÷: geteilt durch
"/": durch
∘: verkettet mit
⊙: elementweise mal
⊗: Tensorprodukt
⊕: Plus im Kreis
∪: vereinigt mit
∩: geschnitten mit
∖: ohne
∧: und
∨: oder
¬: nicht
"!": Fakultät
"%": Prozent
∑: Summe
∏: Produkt
∫: Integral
∬: Doppelintegral
∮: Ringintegral
⋃: Vereinigung
⋂: Durchschnitt
∂: partiell
∇: Nabla
∀: für alle
∃: es gibt
"=": gleich
≠: ungleich
≈: ungefähr gleich
≡: äquivalent zu
≔: definiert als
≜: definiert als
"<": kleiner als
">": größer als
≤: kleiner oder gleich
≥: größer oder gleich
⩽: kleiner oder gleich
⩾: größer oder gleich
≪: viel kleiner als
≫: viel größer als
≻: folgt auf
⪰: folgt auf oder gleich
∝: proportional zu
∼: verteilt nach
∈: Element von
∉: kein Element von
⊂: Teilmenge von
⊆: Teilmenge von oder gleich
∣: gegeben
⟂: senkrecht zu
←: wird zu
→: gegen
⟶: gegen
↦: wird abgebildet auf
⇒: daraus folgt
⟹: daraus folgt
⇔: genau dann, wenn
⟺: genau dann, wenn
"(": Klammer auf
")": Klammer zu
"[": eckige Klammer auf
"]": eckige Klammer zu
"{": geschweifte Klammer auf
"}": geschweifte Klammer zu
⟨: spitze Klammer auf
⟩: spitze Klammer zu
⌊: Abrundung auf
⌋: Abrundung zu
⌈: Aufrundung auf
⌉: Aufrundung zu
"|": Strich
‖: Doppelstrich
∥: Doppelstrich
":": Doppelpunkt
…: und so weiter
⋯: und so weiter
⋮: und so weiter
⋱: und so weiter
′: Strich
∞: unendlich
∅: leere Menge
⊤: transponiert
ℓ: l
ln: natürlicher Logarithmus
lim: Limes
det: Determinante von
α: Alpha
β: Beta
γ: Gamma
δ: Delta
ε: Epsilon
ϵ: Epsilon
ζ: Zeta
η: Eta
θ: Theta
ϑ: Theta
ι: Iota
κ: Kappa
λ: Lambda
μ: My
ν: Ny
ξ: Xi
π: Pi
ρ: Rho
σ: Sigma
τ: Tau
υ: Ypsilon
φ: Phi
ϕ: Phi
χ: Chi
ψ: Psi
ω: Omega
Γ: großes Gamma
Δ: großes Delta
Θ: großes Theta
Λ: großes Lambda
Ξ: großes Xi
Π: großes Pi
Σ: großes Sigma
Φ: großes Phi
Ψ: großes Psi
Ω: großes Omega
