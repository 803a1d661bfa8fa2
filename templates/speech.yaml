# How formulas are read aloud, for their alt text in a PDF. To translate, change what stands after each colon.
# A symbol that is not listed is left for the screen reader to name.

empty: empty formula

# Layout
short fraction: "{top} over {bottom}"
fraction: "the fraction {top} over {bottom}, end of fraction,"
choose: "{top} choose {bottom}"
short square root: "root {body}"
square root: "the square root of {body}, end of root,"
root: "root {index} of {body}, end of root,"
crossed out: "{body}, crossed out,"
table: "table of {rows} by {columns}: {body} end of table"
row: "row {number}: {cells};"
next line: ", next line,"

# Scripts and limits
sub: "{base} sub {script}"
long sub: "{base} sub {script}, end of subscript,"
power: "{base} to the power {script}"
long power: "{base} to the power {script}, end of power,"
index: "{base} superscript {script}"
from to: "{base} from {lower} to {upper} of"
over: "{base} over {lower} of"
up to: "{base} up to {upper} of"
below: "{base} with {label} below,"
above: "{base} with {label} above,"
labelled: "{base}, labelled {label},"
power 2: "{base} squared"
power 3: "{base} cubed"
power −1: "{base} to the minus 1"
power T: "{base} superscript T"
power ⊤: "{base} transpose"
power ⊺: "{base} transpose"
power 𝖳: "{base} transpose"
power ′: "{base} prime"
power ″: "{base} double prime"
power ‴: "{base} triple prime"
power ∗: "{base} star"
power ⋆: "{base} star"
power ∘: "{base} degrees"
power †: "{base} dagger"
power +: "{base} plus"
power −: "{base} minus"

# Accents and alphabets
overline: "{base} bar"
underline: "{base} underlined"
"accent \u0302": "{base} hat"
"accent \u0303": "{base} tilde"
"accent \u0304": "{base} bar"
"accent \u0307": "{base} dot"
"accent \u0308": "{base} double dot"
"accent \u20db": "{base} triple dot"
"accent \u030c": "{base} check"
"accent \u0306": "{base} breve"
"accent \u0301": "{base} acute"
"accent \u0300": "{base} grave"
"accent \u030a": "{base} ring"
"accent \u20d7": "{base} vector"
"accent \u20d6": "{base} left arrow"
bold: "bold {letter}"
script: "script {letter}"
double-struck: "blackboard {letter}"
fraktur: "Gothic {letter}"

# Operators
'+': plus
−: minus
±: plus or minus
∓: minus or plus
×: times
⋅: dot
·: dot
∗: star
÷: divided by
'/': over
∘: composed with
⊙: element-wise times
⊗: tensor product
⊕: circled plus
∪: union
∩: intersection
∖: without
∧: and
∨: or
¬: not
'!': factorial
'%': per cent
∑: the sum
∏: the product
∫: the integral
∬: the double integral
∮: the contour integral
⋃: the union
⋂: the intersection
∂: partial
∇: nabla
∀: for all
∃: there exists

# Relations
'=': equals
≠: is not equal to
≈: is approximately
≡: is equivalent to
≔: is defined as
≜: is defined as
'<': is less than
'>': is greater than
≤: is at most
≥: is at least
⩽: is at most
⩾: is at least
≪: is much less than
≫: is much greater than
≻: succeeds
⪰: succeeds or equals
∝: is proportional to
∼: is distributed as
∈: in
∉: not in
⊂: is a subset of
⊆: is a subset of or equal to
∣: given
⟂: is perpendicular to
←: becomes
→: to
⟶: to
↦: maps to
⇒: implies
⟹: implies
⇔: if and only if
⟺: if and only if

# Brackets and other signs
'(': open bracket
')': close bracket
'[': open square bracket
']': close square bracket
'{': open brace
'}': close brace
⟨: open angle bracket
⟩: close angle bracket
⌊: open floor
⌋: close floor
⌈: open ceiling
⌉: close ceiling
'|': bar
‖: double bar
∥: double bar
':': colon
…: and so on
⋯: and so on
⋮: and so on
⋱: and so on
′: prime
∞: infinity
∅: the empty set
⊤: transpose
ℓ: ell
ln: natural log
lim: the limit
det: the determinant of

# Greek
α: alpha
β: beta
γ: gamma
δ: delta
ε: epsilon
ϵ: epsilon
ζ: zeta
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
ρ: rho
σ: sigma
τ: tau
υ: upsilon
φ: phi
ϕ: phi
χ: chi
ψ: psi
ω: omega
Γ: capital gamma
Δ: capital delta
Θ: capital theta
Λ: capital lambda
Ξ: capital xi
Π: capital pi
Σ: capital sigma
Φ: capital phi
Ψ: capital psi
Ω: capital omega
