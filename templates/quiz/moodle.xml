<?xml version="1.0" encoding="UTF-8"?>
<!-- {{ signature }} -->
{% macro content(item, text, gaps=()) %}
    <text>{{ html(text, gaps) if text }}</text>
    {% for file in item.images if images[file][0] in text %}
    <file name="{{ images[file][0] }}" path="/" encoding="base64">{{ images[file][1] }}</file>
    {% endfor %}
{% endmacro %}
{% macro field(tag, item, text, gaps=()) %}
  <{{ tag }} format="html">
{{ content(item, text, gaps) }}  </{{ tag }}>
{%- endmacro %}
<quiz>
{% for source, groups in bank.groups | items %}
{% for asked, versions in groups | items %}
<question type="category">
  <category><text>{{ category(bank.title, source, asked) }}</text></category>
</question>
{% for item in versions %}
{% set answer = item.answer %}
<question type="{{ types[answer.kind] }}">
  <name><text>{{ item.name }}</text></name>
{{ field("questiontext", item, item.text, cloze(answer) if answer.kind == "gaps" else ()) }}
{{ field("generalfeedback", item, "".join(item.hints + [item.feedback])) }}
  <defaultgrade>{{ points(item.marks) }}</defaultgrade>
  {% if answer.kind in ("one", "all") %}
  <single>{{ "true" if answer.kind == "one" else "false" }}</single>
  <shuffleanswers>false</shuffleanswers>
  <answernumbering>{{ "ABCD" if answer.lettered else "none" }}</answernumbering>
  {% for option in answer.options %}
  <answer fraction="{{ grade(answer, loop.index0) }}" format="html">
{{ content(item, option) -}}
  {% if loop.index0 in answer.remarks %}
{{ field("feedback", item, answer.remarks[loop.index0]) }}
  {% endif %}
  </answer>
  {% endfor %}
  {% elif answer.kind == "true-false" %}
  <answer fraction="{{ grade(answer, 0) }}"><text>true</text></answer>
  <answer fraction="{{ grade(answer, 1) }}"><text>false</text></answer>
  {% elif answer.kind == "number" %}
  <answer fraction="100">
    <text>{{ numeral(answer.key) }}</text>
    <tolerance>{{ numeral(answer.tolerance) }}</tolerance>
  </answer>
  {% elif answer.kind == "essay" %}
  <responseformat>editor</responseformat>
  <responserequired>0</responserequired>
  <attachments>1</attachments>
{{ field("graderinfo", item, answer.scheme) }}
  {% endif %}
  {% for hint in item.hints %}
{{ field("hint", item, hint) }}
  {% endfor %}
</question>
{% endfor %}
{% endfor %}
{% endfor %}
</quiz>
