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
