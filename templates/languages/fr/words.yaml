# French, model-translated: no native speaker has checked it.
quoted: "«\u00a0{text}\u00a0»"
quoted_within: "“{text}”"
question: Exercice {number}
inner_question: Exercice
solution: Corrigé {number}
lone_solution: Corrigé
part: "({number})"
hint: Indication
optional: "(facultatif)"
marks_one: "{count} point"
marks: "{count} points"
marks_shown: "[{marks}]"
total: "Total\u00a0: {marks}"
choose_one: Choisissez une réponse.
choose_all: Choisissez toutes les réponses exactes.
choose_true_false: Indiquez si chaque affirmation est vraie ou fausse.
"true": vrai
"false": faux
key: "Réponse\u00a0:"
right_choice: "(correct)"
about_other_choices: ci-dessus | de ces réponses | de ces propositions | de ces affirmations | réponses précédentes | propositions précédentes | des autres | toutes ces réponses
figure: Figure {number}
table: Tableau {number}
continued: "(suite)"
elsewhere: "(non reproduit ici)"
in_guide: "{name} dans «\u00a0{guide}\u00a0»"
undefined: indéfini
"yes": oui
"no": non
and: et
more: "{count} autres"
likewise: De même pour {count} autres.
attached: Les {count} lignes figurent dans le fichier joint {file}.
omitted_rows: Les points verticaux remplacent {count} lignes.
omitted_columns: Les points horizontaux remplacent {count} colonnes.
scatter_plot: Un nuage de points de {count} exemples, selon {axes}.
numbered_title: "{title}\u00a0: {name}"
# Notes
equation: Équation {number}
equation_number: "({number})"
section: Section {number}
chapter: Chapitre {number}
appendix: Annexe {number}
chapter_title: "{number}\u2002{title}"
references: Références
task_done: Fait
task_open: À faire
proved: □
block_note: Note {number}
block_info: Information {number}
block_abstract: Résumé {number}
block_todo: À faire {number}
block_seealso: Voir aussi {number}
block_quote: Citation {number}
block_tip: Astuce {number}
block_success: Réussite {number}
block_important: Important {number}
block_warning: Avertissement {number}
block_caution: Attention {number}
block_danger: Danger {number}
block_failure: Échec {number}
block_bug: Bogue {number}
block_theorem: Théorème {number}
block_lemma: Lemme {number}
block_corollary: Corollaire {number}
block_proposition: Proposition {number}
block_conjecture: Conjecture {number}
block_definition: Définition {number}
block_example: Exemple {number}
block_exercise: Exercice {number}
block_algorithm: Algorithme {number}
block_remark: Remarque {number}
block_proof: Démonstration
block_details: Détails

# Pseudo-code
code_line: ligne {number}
code_require: "Précondition :"
code_ensure: "Postcondition :"
code_input: "Entrée :"
code_output: "Sortie :"
code_if: si
code_then: alors
code_else: sinon
code_else_if: sinon si
code_for: pour
code_for_all: pour tout
code_for_each: pour chaque
code_do: faire
code_while: tant que
code_loop: boucle
code_repeat: répéter
code_until: jusqu’à
code_procedure: procédure
code_function: fonction
code_return: renvoyer
code_print: afficher
code_end_if: fin si
code_end_for: fin pour
code_end_while: fin tant que
code_end_loop: fin boucle
code_end_procedure: fin procédure
code_end_function: fin fonction
code_to: à
code_downto: en descendant à
code_and: et
code_or: ou
code_not: non
code_true: vrai
code_false: faux
code_break: sortir
code_continue: continuer

duration: "Durée\u00a0: {duration}"
choose_of_all: Traitez {count} des {of} exercices.
choose_of_optional: Traitez {count} des {of} exercices facultatifs, et tous les autres.
instructions: Consignes
candidate_name: Nom
candidate_number: Numéro d’étudiant
grid_question: Exercice
grid_marks: Barème
grid_score: Note
grid_total: Total
page_of: Page {page} sur {pages}
end: Fin du sujet
scheme: Corrigé et barème
pdf_paper: Sujet (PDF)
pdf_scheme: Corrigé et barème (PDF)
unpublished: Non publié. Les étudiants n’en voient rien.
home: Accueil
course_contents: Sommaire du cours
on_this_page: Sur cette page
close: Fermer
permalink: Lien vers cette section
copy: Copier
copied: Copié
scroll: Faire défiler →
schedule: Calendrier
schedule_date: Date
schedule_guide: Sujet
schedule_downloads: Téléchargements
contents: Table des matières
skip: Aller au texte
guides: Documents
previous: Précédent
next: Suivant
footnotes: Notes
back: Retour au texte
pdf: PDF
pdf_solved: PDF avec corrigés
pdf_questions: Énoncé (PDF)
book: Le cours complet (PDF)
held: Ceci est l’énoncé, sans les corrigés.
held_until: Les corrigés seront publiés le {date}.
questions_only: Énoncé seul
solutions_from: Corrigés à partir du {date}
solutions_since: Corrigés publiés le {date}
published_on: Les étudiants n’en voient rien avant le {date}.
staff_held: Les corrigés sont masqués aux étudiants.
staff_held_until: Les corrigés sont masqués aux étudiants jusqu’au {date}.
staff: Version enseignant, avec tous les corrigés
preview: Aperçu au {date}
sheet_for: Sujet de {student}
sheet_number: Version {student}
sheet_solutions: Corrigés
fold_all: Masquer les corrigés
unfold_all: Afficher les corrigés
practice: "Version d’entraînement {number} sur {count}"
try_another: Essayer une autre version
original: Revenir à l’original
step_through: Voir pas à pas
whole_figure: Afficher toute la figure
frame: Image
frame_of: "{number} sur {count} : {label}"
play: Lecture
pause: Pause
search: Rechercher
search_found: "Sections trouvées\u00a0: {count}"
search_none: Aucun résultat.
try: Vérifiez votre réponse
answer: Réponse
check: Vérifier
right: correct
wrong: incorrect
wrong_choice: Incorrect. Réessayez.
all_right: Tout est correct.
right_so_far: "Correct jusqu’ici\u00a0; il reste des cases à remplir."
nothing_yet: Saisissez d’abord une réponse.
first_wrong: "Première erreur\u00a0: {place}."
unreadable: "Saisissez un nombre tel que 0,25, −2 ou 1/3 pour\u00a0: {place}."
close_mark: "presque : gardez plus de chiffres"
followed: juste, compte tenu de l’erreur précédente
unchecked: non vérifié
in_question: "{place} ({question})"
first_close: "Presque : gardez plus de chiffres à : {place}."
some_followed: (✓) est juste, compte tenu de cette erreur.
some_unchecked: Le tiret marque ce qui ne sera vérifié qu’après correction.
first_unchecked: "Vos réponses précédentes mènent ailleurs à partir de : {place}. Gardez-y plus de chiffres, puis vérifiez de nouveau."
ambiguous: "Cela peut désigner deux nombres. Omettez le séparateur de milliers, ou utilisez le séparateur décimal de cette page, à : {place}."
no_percent: "Omettez le signe % à : {place}."
keep_digits: "Gardez {count} chiffres significatifs dans vos calculs, ou saisissez des fractions."
help_rule: Voir la règle
help_numbers: Voir les nombres
help_value: Voir la valeur
help_for: "Aide pour : {place}"
help_key: "Pour de l’aide sur une case, tapez ? dedans."
clear: Effacer
date_and_time: "{date} à {time}"
quiz_name: "{name}, version {version}"
quiz_earlier: "Étapes précédentes de l’exercice, qui peuvent servir mais ne sont pas à rendre\u00a0:"
quiz_only: Pour ce test, répondez seulement à ce qui suit.
quiz_reference: "Pour mémoire, à traiter séparément\u00a0:"
quiz_decimal: Saisissez un entier exactement, et tout autre nombre sous forme décimale, non en fraction, avec au moins {digits} chiffres significatifs.
quiz_rounded: Saisissez un entier exactement, et tout autre nombre sous forme décimale avec un point, arrondi à {digits} chiffres significatifs.
quiz_multiply: Multipliez votre réponse par {factor}, et saisissez le résultat avec au moins {digits} chiffres significatifs.
quiz_multiplied: Le test demandait la réponse multipliée par {factor}.
quiz_letter: Pour un choix, saisissez sa lettre.
