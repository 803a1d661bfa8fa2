# The words round a course's content. A course's own templates/words.yaml need hold only those that it changes.
# A phrase with a {count} may have other plural forms: NAME_one, and likewise zero, two, few and many.
decimal_mark: "."
quoted: “{text}”
quoted_within: ‘{text}’
question: Question {number}
inner_question: Question
solution: Solution {number}
lone_solution: Solution
part: "({number})"
hint: Hint
optional: (optional)
marks_one: "{count} mark"
marks: "{count} marks"
marks_shown: "[{marks}]"
total: "Total: {marks}"
choose_one: Choose one.
choose_all: Choose all that apply.
choose_true_false: Say whether each is true or false.
"true": "true"
"false": "false"
key: "Answer:"
right_choice: (correct)
# A choice that has one of these keeps its place when the others are shuffled.
about_other_choices: of the above | of these | of the other | of the others
figure: Figure {number}
table: Table {number}
continued: (continued)
elsewhere: (not shown here)
in_guide: "{name} in “{guide}”"
undefined: undefined
"yes": "yes"
"no": "no"
and: and
more: "{count} more"
likewise: "And likewise for {count} more."
attached: "All {count} rows are in the attached file {file}."
omitted_rows: "The vertical dots stand for {count} rows."
omitted_columns: "The horizontal dots stand for {count} columns."
scatter_plot: A scatter plot of {count} examples, by {axes}.
numbered_title: "{title}: {name}"

# Notes
equation: Equation {number}
equation_number: "({number})"
section: Section {number}
chapter: Chapter {number}
appendix: Appendix {number}
chapter_title: "{number}\u2002{title}"
references: References
task_done: Done
task_open: Not done
proved: □
block_note: Note {number}
block_info: Info {number}
block_abstract: Summary {number}
block_todo: To do {number}
block_seealso: See also {number}
block_quote: Quotation {number}
block_tip: Tip {number}
block_success: Success {number}
block_important: Important {number}
block_warning: Warning {number}
block_caution: Caution {number}
block_danger: Danger {number}
block_failure: Failure {number}
block_bug: Bug {number}
block_theorem: Theorem {number}
block_lemma: Lemma {number}
block_corollary: Corollary {number}
block_proposition: Proposition {number}
block_conjecture: Conjecture {number}
block_definition: Definition {number}
block_example: Example {number}
block_exercise: Exercise {number}
block_algorithm: Algorithm {number}
block_remark: Remark {number}
block_proof: Proof
block_details: Details

# Pseudo-code
code_line: line {number}
code_require: "Require:"
code_ensure: "Ensure:"
code_input: "Input:"
code_output: "Output:"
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

duration: "Time allowed: {duration}"
choose_of_all: Answer {count} of the {of} questions.
choose_of_optional: Answer {count} of the {of} optional questions, and all the others.
instructions: Instructions
candidate_name: Name
candidate_number: Student number
grid_question: Question
grid_marks: Marks
grid_score: Awarded
grid_total: Total
page_of: Page {page} of {pages}
end: End of paper
scheme: Marking scheme
pdf_paper: Question paper (PDF)
pdf_scheme: Marking scheme (PDF)
unpublished: Not published. Students see nothing of this.

home: Home
course_contents: Course contents
on_this_page: On this page
close: Close
permalink: Link to this section
copy: Copy
copied: Copied
scroll: Scroll sideways →
schedule: Schedule
schedule_date: Date
schedule_guide: Topic
schedule_downloads: Downloads
contents: Contents
skip: Skip to the text
guides: Guides
previous: Previous
next: Next
footnotes: Notes
back: Back to the text
pdf: PDF
pdf_solved: PDF with solutions
pdf_questions: Question sheet (PDF)
book: The whole course (PDF)
held: This is the question sheet, without solutions.
held_until: Solutions will be released on {date}.
questions_only: Questions only
solutions_from: Solutions from {date}
solutions_since: Solutions released {date}
published_on: Students see nothing of this until {date}.
staff_held: The solutions are held back from students.
staff_held_until: The solutions are held back from students until {date}.
staff: Staff edition, with all solutions
preview: Preview of {date}
sheet_for: "Sheet for {student}"
sheet_number: "Version {student}"
sheet_solutions: Solutions
fold_all: Hide solutions
unfold_all: Show solutions
practice: "Practice version {number} of {count}"
try_another: Try another
original: Back to the original
step_through: Step through
whole_figure: Show the whole figure
frame: Frame
frame_of: "{number} of {count}: {label}"
play: Play
pause: Pause

search: Search
search_found: "Sections found: {count}"
search_none: Nothing was found.

try: Check your own answer
answer: Answer
check: Check
right: right
wrong: not right
wrong_choice: Not right. Try again.
all_right: All right.
right_so_far: Right so far, with some still to fill in.
nothing_yet: Fill in an answer first.
first_wrong: "The first slip is at: {place}."
unreadable: "Type a number such as 0.25, −2 or 1/3 at: {place}."
close_mark: "close: keep more digits"
followed: right, given your earlier slip
unchecked: not checked
in_question: "{place} ({question})"
first_close: "Close: keep more digits at: {place}."
some_followed: Entries marked (✓) are right, given that slip.
some_unchecked: A dash marks what cannot be checked until it is put right.
first_unchecked: "Your earlier entries lead another way from: {place}. Keep more digits in them, and check again."
ambiguous: "That could be two different numbers. Leave out the thousands separator, or use the decimal mark of this page, at: {place}."
no_percent: "Leave out the % sign at: {place}."
keep_digits: "Keep {count} significant digits as you work, or type fractions."
help_rule: Show the rule
help_numbers: Show the numbers
help_value: Show the value
help_for: "Help with: {place}"
help_key: "For help with a blank, type ? in it."
clear: Clear

quiz_name: "{name}, version {version}"
quiz_earlier: "Earlier steps of this problem, which you may need but do not hand in:"
quiz_only: "For this quiz, answer only the following."
quiz_reference: "For reference, and answered separately:"
quiz_decimal: "Type a whole number exactly, and any other as a decimal, not a fraction, to {digits} significant digits or more."
quiz_rounded: "Type a whole number exactly, and any other as a decimal with a point, rounded to {digits} significant digits."
quiz_multiply: "Multiply your answer by {factor}, and type that to {digits} significant digits or more."
quiz_multiplied: "The quiz asked for the answer multiplied by {factor}."
quiz_letter: For a choice, type its letter.

date: "{day} {month} {year}"
date_and_time: "{date}, {time}"
month_1: January
month_2: February
month_3: March
month_4: April
month_5: May
month_6: June
month_7: July
month_8: August
month_9: September
month_10: October
month_11: November
month_12: December
