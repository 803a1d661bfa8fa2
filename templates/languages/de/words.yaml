# German, model-translated: no native speaker has checked it.
quoted: "„{text}“"
quoted_within: "‚{text}‘"
question: Aufgabe {number}
inner_question: Aufgabe
solution: Lösung {number}
lone_solution: Lösung
part: "({number})"
hint: Hinweis
optional: "(optional)"
marks_one: "{count} Punkt"
marks: "{count} Punkte"
marks_shown: "[{marks}]"
total: "Gesamt: {marks}"
choose_one: Wählen Sie eine Antwort.
choose_all: Wählen Sie alle zutreffenden Antworten.
choose_true_false: Geben Sie jeweils an, ob die Aussage wahr oder falsch ist.
"true": wahr
"false": falsch
key: "Antwort:"
right_choice: "(richtig)"
about_other_choices: der oben genannten | der genannten | der obigen | der anderen | der übrigen | oben genannte | davon | dieser Antworten | dieser Aussagen
figure: Abbildung {number}
table: Tabelle {number}
continued: "(Fortsetzung)"
elsewhere: "(hier nicht gezeigt)"
in_guide: "{name} in „{guide}“"
undefined: undefiniert
"yes": ja
"no": nein
and: und
more: "{count} weitere"
likewise: Ebenso für {count} weitere.
attached: Alle {count} Zeilen stehen in der angehängten Datei {file}.
omitted_rows: Die senkrechten Punkte stehen für {count} Zeilen.
omitted_columns: Die waagerechten Punkte stehen für {count} Spalten.
scatter_plot: Ein Streudiagramm von {count} Beispielen nach {axes}.
numbered_title: "{title}: {name}"
# Notes
equation: Gleichung {number}
equation_number: "({number})"
section: Abschnitt {number}
chapter: Kapitel {number}
appendix: Anhang {number}
chapter_title: "{number}\u2002{title}"
references: Literatur
task_done: Erledigt
task_open: Nicht erledigt
proved: □
block_note: Hinweis {number}
block_info: Information {number}
block_abstract: Zusammenfassung {number}
block_todo: Zu erledigen {number}
block_seealso: Siehe auch {number}
block_quote: Zitat {number}
block_tip: Tipp {number}
block_success: Erfolg {number}
block_important: Wichtig {number}
block_warning: Warnung {number}
block_caution: Vorsicht {number}
block_danger: Gefahr {number}
block_failure: Fehlschlag {number}
block_bug: Fehler {number}
block_theorem: Satz {number}
block_lemma: Lemma {number}
block_corollary: Korollar {number}
block_proposition: Proposition {number}
block_conjecture: Vermutung {number}
block_definition: Definition {number}
block_example: Beispiel {number}
block_exercise: Übung {number}
block_algorithm: Algorithmus {number}
block_remark: Bemerkung {number}
block_proof: Beweis
block_details: Einzelheiten

# Pseudo-code
code_line: Zeile {number}
code_require: "Voraussetzung:"
code_ensure: "Ergebnis:"
code_input: "Eingabe:"
code_output: "Ausgabe:"
code_if: if
code_then: then
code_else: else
code_else_if: else if
code_for: for
code_for_all: for all
code_for_each: for each
code_do: do
code_while: while
code_loop: loop
code_repeat: repeat
code_until: until
code_procedure: procedure
code_function: function
code_return: return
code_print: print
code_end_if: end if
code_end_for: end for
code_end_while: end while
code_end_loop: end loop
code_end_procedure: end procedure
code_end_function: end function
code_to: to
code_downto: downto
code_and: and
code_or: or
code_not: not
code_true: "true"
code_false: "false"
code_break: break
code_continue: continue

duration: "Bearbeitungszeit: {duration}"
choose_of_all: Bearbeiten Sie {count} der {of} Aufgaben.
choose_of_optional: Bearbeiten Sie {count} der {of} optionalen Aufgaben und alle übrigen.
instructions: Hinweise
candidate_name: Name
candidate_number: Matrikelnummer
grid_question: Aufgabe
grid_marks: Punkte
grid_score: Erreicht
grid_total: Summe
page_of: Seite {page} von {pages}
end: Ende der Klausur
scheme: Musterlösung mit Bewertung
pdf_paper: Klausur (PDF)
pdf_scheme: Musterlösung mit Bewertung (PDF)
unpublished: Nicht veröffentlicht. Studierende sehen nichts davon.
home: Startseite
course_contents: Kursinhalt
on_this_page: Auf dieser Seite
close: Schließen
permalink: Link zu diesem Abschnitt
copy: Kopieren
copied: Kopiert
scroll: Seitlich scrollen →
schedule: Zeitplan
schedule_date: Datum
schedule_guide: Thema
schedule_downloads: Dateien
contents: Inhalt
skip: Zum Text springen
guides: Materialien
previous: Zurück
next: Weiter
footnotes: Anmerkungen
back: Zurück zum Text
pdf: PDF
pdf_solved: PDF mit Lösungen
pdf_questions: Aufgabenblatt (PDF)
book: Der ganze Kurs (PDF)
held: Dies ist das Aufgabenblatt ohne Lösungen.
held_until: Die Lösungen erscheinen am {date}.
questions_only: Nur Aufgaben
solutions_from: Lösungen ab {date}
solutions_since: Lösungen veröffentlicht am {date}
published_on: Studierende sehen bis zum {date} nichts davon.
staff_held: Die Lösungen sind für Studierende nicht sichtbar.
staff_held_until: Die Lösungen sind für Studierende bis zum {date} nicht sichtbar.
staff: Fassung für Lehrende, mit allen Lösungen
preview: Vorschau für {date}
sheet_for: Blatt für {student}
sheet_number: Variante {student}
sheet_solutions: Lösungen
fold_all: Lösungen ausblenden
unfold_all: Lösungen anzeigen
practice: "Übungsvariante {number} von {count}"
try_another: Weitere Variante üben
original: Zurück zum Original
step_through: Schritt für Schritt
whole_figure: Ganze Abbildung zeigen
frame: Einzelbild
frame_of: "{number} von {count}: {label}"
play: Abspielen
pause: Anhalten
search: Suchen
search_found: "Gefundene Abschnitte: {count}"
search_none: Nichts gefunden.
try: Eigene Antwort prüfen
answer: Antwort
check: Prüfen
right: richtig
wrong: nicht richtig
wrong_choice: Nicht richtig. Versuchen Sie es noch einmal.
all_right: Alles richtig.
right_so_far: Bisher richtig; einige Felder sind noch leer.
nothing_yet: Geben Sie zuerst eine Antwort ein.
first_wrong: "Der erste Fehler liegt bei: {place}."
unreadable: "Geben Sie eine Zahl wie 0,25, −2 oder 1/3 ein bei: {place}."
close_mark: "knapp: mit mehr Stellen rechnen"
followed: folgerichtig
unchecked: nicht geprüft
in_question: "{place} ({question})"
first_close: "Knapp: Rechnen Sie mit mehr Stellen bei: {place}."
some_followed: (✓) ist folgerichtig.
some_unchecked: Der Strich markiert, was erst nach der Korrektur geprüft wird.
first_unchecked: "Ihre früheren Eingaben führen auf einen anderen Weg ab: {place}. Geben Sie dort mehr Stellen an und prüfen Sie erneut."
ambiguous: "Das kann zwei verschiedene Zahlen bedeuten. Lassen Sie das Tausendertrennzeichen weg oder verwenden Sie das Dezimalzeichen dieser Seite bei: {place}."
no_percent: "Lassen Sie das %-Zeichen weg bei: {place}."
keep_digits: "Rechnen Sie mit {count} signifikanten Stellen oder geben Sie Brüche ein."
help_rule: Regel zeigen
help_numbers: Zahlen zeigen
help_value: Wert zeigen
help_for: "Hilfe zu: {place}"
help_key: "Für Hilfe zu einem Feld geben Sie dort ? ein."
clear: Leeren
date_and_time: "{date}, {time}"
quiz_name: "{name}, Variante {version}"
quiz_earlier: "Frühere Schritte dieser Aufgabe, die Sie vielleicht brauchen, aber nicht abgeben:"
quiz_only: Beantworten Sie in diesem Test nur das Folgende.
quiz_reference: "Zum Nachschlagen; wird gesondert beantwortet:"
quiz_decimal: Geben Sie eine ganze Zahl exakt ein und jede andere als Dezimalzahl, nicht als Bruch, mit mindestens {digits} signifikanten Stellen.
quiz_rounded: Geben Sie eine ganze Zahl exakt ein und jede andere als Dezimalzahl mit Punkt, gerundet auf {digits} signifikante Stellen.
quiz_multiply: Multiplizieren Sie Ihre Antwort mit {factor} und geben Sie das Ergebnis mit mindestens {digits} signifikanten Stellen ein.
quiz_multiplied: Im Test war die mit {factor} multiplizierte Antwort gefragt.
quiz_letter: Geben Sie bei einer Auswahl den Buchstaben ein.
