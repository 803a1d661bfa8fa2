# Spanish, model-translated: no native speaker has checked it.
quoted: "«{text}»"
quoted_within: "“{text}”"
question: Pregunta {number}
inner_question: Pregunta
solution: Solución {number}
lone_solution: Solución
part: "({number})"
hint: Pista
optional: "(opcional)"
marks_one: "{count} punto"
marks: "{count} puntos"
marks_shown: "[{marks}]"
total: "Total: {marks}"
choose_one: Elija una respuesta.
choose_all: Elija todas las respuestas correctas.
choose_true_false: Indique si cada afirmación es verdadera o falsa.
"true": verdadero
"false": falso
key: "Respuesta:"
right_choice: "(correcta)"
about_other_choices: las anteriores | los anteriores | lo anterior | respuestas anteriores | opciones anteriores | de las demás | de las otras | ninguna de estas | todas estas
figure: Figura {number}
table: Tabla {number}
continued: "(continuación)"
elsewhere: "(no se muestra aquí)"
in_guide: "{name} en «{guide}»"
undefined: indefinido
"yes": sí
"no": "no"
and: "y"
more: "{count} más"
likewise: Lo mismo para {count} más.
attached: Las {count} filas están en el archivo adjunto {file}.
omitted_rows: Los puntos verticales representan {count} filas.
omitted_columns: Los puntos horizontales representan {count} columnas.
scatter_plot: Un diagrama de dispersión de {count} ejemplos, según {axes}.
numbered_title: "{title}: {name}"
# Notes
equation: Ecuación {number}
equation_number: "({number})"
section: Sección {number}
chapter: Capítulo {number}
appendix: Apéndice {number}
chapter_title: "{number}\u2002{title}"
references: Referencias
task_done: Hecho
task_open: Pendiente
proved: □
block_note: Nota {number}
block_info: Información {number}
block_abstract: Resumen {number}
block_todo: Pendiente {number}
block_seealso: Véase también {number}
block_quote: Cita {number}
block_tip: Consejo {number}
block_success: Éxito {number}
block_important: Importante {number}
block_warning: Advertencia {number}
block_caution: Precaución {number}
block_danger: Peligro {number}
block_failure: Fallo {number}
block_bug: Error {number}
block_theorem: Teorema {number}
block_lemma: Lema {number}
block_corollary: Corolario {number}
block_proposition: Proposición {number}
block_conjecture: Conjetura {number}
block_definition: Definición {number}
block_example: Ejemplo {number}
block_exercise: Ejercicio {number}
block_algorithm: Algoritmo {number}
block_remark: Observación {number}
block_proof: Demostración
block_details: Detalles

# Pseudo-code
code_line: línea {number}
code_require: "Precondición:"
code_ensure: "Poscondición:"
code_input: "Entrada:"
code_output: "Salida:"
code_if: si
code_then: entonces
code_else: si no
code_else_if: si no, si
code_for: para
code_for_all: para todo
code_for_each: para cada
code_do: hacer
code_while: mientras
code_loop: bucle
code_repeat: repetir
code_until: hasta que
code_procedure: procedimiento
code_function: función
code_return: devolver
code_print: imprimir
code_end_if: fin si
code_end_for: fin para
code_end_while: fin mientras
code_end_loop: fin bucle
code_end_procedure: fin procedimiento
code_end_function: fin función
code_to: hasta
code_downto: bajando hasta
code_and: y
code_or: o
code_not: "no"
code_true: verdadero
code_false: falso
code_break: salir
code_continue: continuar

duration: "Duración: {duration}"
choose_of_all: Responda a {count} de las {of} preguntas.
choose_of_optional: Responda a {count} de las {of} preguntas opcionales y a todas las demás.
instructions: Instrucciones
candidate_name: Nombre
candidate_number: Número de estudiante
grid_question: Pregunta
grid_marks: Puntos
grid_score: Obtenidos
grid_total: Total
page_of: Página {page} de {pages}
end: Fin del examen
scheme: Criterios de corrección
pdf_paper: Enunciado (PDF)
pdf_scheme: Criterios de corrección (PDF)
unpublished: Sin publicar. Los estudiantes no ven nada de esto.
home: Inicio
course_contents: Contenido del curso
on_this_page: En esta página
close: Cerrar
permalink: Enlace a esta sección
copy: Copiar
copied: Copiado
scroll: Desplazar →
schedule: Calendario
schedule_date: Fecha
schedule_guide: Tema
schedule_downloads: Descargas
contents: Índice
skip: Saltar al texto
guides: Materiales
previous: Anterior
next: Siguiente
footnotes: Notas
back: Volver al texto
pdf: PDF
pdf_solved: PDF con soluciones
pdf_questions: Hoja de ejercicios (PDF)
book: El curso completo (PDF)
held: Esta es la hoja de ejercicios, sin soluciones.
held_until: Las soluciones se publicarán el {date}.
questions_only: Solo enunciados
solutions_from: Soluciones a partir del {date}
solutions_since: Soluciones publicadas el {date}
published_on: Los estudiantes no ven nada de esto hasta el {date}.
staff_held: Las soluciones están ocultas para los estudiantes.
staff_held_until: Las soluciones están ocultas para los estudiantes hasta el {date}.
staff: Edición del profesorado, con todas las soluciones
preview: Vista previa del {date}
sheet_for: Hoja de {student}
sheet_number: Versión {student}
sheet_solutions: Soluciones
fold_all: Ocultar soluciones
unfold_all: Mostrar soluciones
practice: "Versión de práctica {number} de {count}"
try_another: Probar otra versión
original: Volver al original
step_through: Ver paso a paso
whole_figure: Mostrar la figura completa
frame: Fotograma
frame_of: "{number} de {count}: {label}"
play: Reproducir
pause: Pausar
search: Buscar
search_found: "Secciones encontradas: {count}"
search_none: No se encontró nada.
try: Compruebe su respuesta
answer: Respuesta
check: Comprobar
right: correcto
wrong: incorrecto
wrong_choice: Incorrecto. Inténtelo de nuevo.
all_right: Todo correcto.
right_so_far: Correcto hasta ahora; quedan casillas por rellenar.
nothing_yet: Escriba primero una respuesta.
first_wrong: "El primer error está en: {place}."
unreadable: "Escriba un número entero, un decimal o una fracción como 1/3 en: {place}."
close_mark: "casi: conserve más cifras"
followed: correcto, dado el error anterior
unchecked: sin comprobar
in_question: "{place} ({question})"
first_close: "Casi: conserve más cifras en: {place}."
some_followed: (✓) es correcto, dado ese error.
some_unchecked: La raya marca lo que no se comprueba hasta corregirlo.
first_unchecked: "Los valores anteriores llevan por otro camino desde: {place}. Conserve más cifras en ellos y compruebe de nuevo."
ambiguous: "Podrían ser dos números distintos. Omita el separador de miles, o use el separador decimal de esta página, en: {place}."
no_percent: "Omita el signo % en: {place}."
keep_digits: "Conserve {count} cifras significativas al calcular, o escriba fracciones."
help_rule: Mostrar la regla
help_numbers: Mostrar los números
help_value: Mostrar el valor
help_for: "Ayuda con: {place}"
help_key: "Para obtener ayuda con una casilla, escriba ? en ella."
clear: Borrar
date_and_time: "{date}, {time}"
quiz_name: "{name}, versión {version}"
quiz_earlier: "Pasos anteriores del problema, que puede necesitar pero no debe entregar:"
quiz_only: En este cuestionario, responda solo a lo siguiente.
quiz_reference: "Como referencia; se responde por separado:"
quiz_decimal: Escriba los enteros de forma exacta y los demás números como decimales, no como fracciones, con al menos {digits} cifras significativas.
quiz_rounded: Escriba los enteros de forma exacta y los demás números como decimales con punto, redondeados a {digits} cifras significativas.
quiz_multiply: Multiplique su respuesta por {factor} y escriba el resultado con al menos {digits} cifras significativas.
quiz_multiplied: El cuestionario pedía la respuesta multiplicada por {factor}.
quiz_letter: Para elegir una opción, escriba su letra.
