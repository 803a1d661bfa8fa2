"""Commands that lecturers type and math-core lacks, each in terms of those it has."""

# fmt: off
ALIASES = {
    r"\text": "textrm mbox hbox textnormal textup textmd",
    r"\textit": "textsl",
    r"\mathbb": "mathds mathbbm",
    r"\mathsf": "mathsfit",
    r"\boldsymbol": "pmb mathbfit",
    r"\\": "newline cr",
    r"\cdot": "centerdot sdot",
    r"\ldots": "dotsc dotso hdots mathellipsis",
    r"\cdots": "dotsb dotsi dotsm",
    r"\setminus": "smallsetminus",
    r"\approx": "thickapprox",
    r"\sim": "thicksim",
    r"\propto": "varpropto",
    r"\square": "qed",
    r"\mathstrut": "strut",
    r"\enspace": "enskip",
    r"\mathrel{::}": "Colon",
    r"\mathpunct{:}\,": "colon",
    r"\mathrm{\mu}": "upmu",
    r"\text{LaTeX}": "LaTeX",
    r"\text{TeX}": "TeX",
    r"\operatorname{sgn}": "sgn",
    r"\operatorname{sech}": "sech",
    r"\boxed{\text{#1}}": "fbox",
    r"\boldsymbol{\mathcal{#1}}": "mathbfcal",
    r"\overset{#1}{\cancel{#2}}": "cancelto",
    r"\begin{subarray}{c}#1\end{subarray}": "substack",
    "{}^{#1}_{#2}{#3}": "prescript",
    r"{}#1{#3}#2": "sideset",
    r"\begin{gathered}#1\end{gathered}": "displaylines",
    # These only adjust size, spacing or numbering.
    "{#1}": "ensuremath mathnormal mathclap mathllap mathrlap vcenter",
    r"\text{#1}": "clap llap rlap",
    "": "allowbreak nobreak hfill noindent nonumber notag "
        "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge",
}

# Numbered environments lose their numbers, which would start again from 1 in every formula.
ENVIRONMENTS = {
    "align": "aligned", "alignat": "aligned", "alignedat": "aligned", "flalign": "aligned", "split": "aligned",
    "gather": "gathered", "multline": "gathered", "eqnarray": "darray", "smallmatrix": "matrix",
    "equation": "", "displaymath": "",
}

TEXT_COMMANDS = {r"\text", r"\textbf", r"\textit", r"\texttt", r"\textsf", r"\textsc", r"\emph"}
TEXT_SIGNS = {r"\textbackslash": "\\", r"\textasciitilde": "~", r"\textasciicircum": "^", r"\ldots": "…", r"\dots": "…"}
TEXT_SWITCHES = {r"\bf": r"\textbf", r"\it": r"\textit", r"\em": r"\emph", r"\tt": r"\texttt", r"\rm": r"\text"}
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”"}

SIGNS = {
    "∅": r"\emptyset", "⊤": r"\top", "⊥": r"\bot", "∠": r"\angle", "∴": r"\therefore",
    "∵": r"\because", "·": r"\cdot", "µ": r"\mu", "′": "'", "’": "'", "–": "-",
}
ACCENTS = {
    "\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar", "\u0305": r"\bar", "\u0307": r"\dot",
    "\u0308": r"\ddot", "\u20d7": r"\vec",
}
NAMES = {r"\arg", r"\argmax", r"\argmin", r"\max", r"\min", r"\lim", r"\sup", r"\inf", r"\operatorname", r"\mathrm",
         r"\text"}

# For "did you mean".
COMMON = """
alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi varphi chi psi omega
Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega frac dfrac tfrac sqrt binom sum prod int partial nabla infty ell
left right middle begin end text textbf textit mathbf mathbb mathcal mathrm mathit mathsf boldsymbol operatorname
hat widehat bar overline underline tilde widetilde vec dot underbrace overbrace overset underset stackrel boxed cancel
color textcolor cdot cdots ldots dots vdots ddots times odot otimes circ top approx equiv propto sim leq geq neq in
notin subset subseteq cup cap mid forall exists leftarrow rightarrow Rightarrow Leftrightarrow mapsto implies langle
rangle lVert rVert lfloor rfloor lceil rceil log exp max min argmax argmin tanh sin cos det lim limits quad qquad
displaystyle substack hline
"""
