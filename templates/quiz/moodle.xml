<?xml version="1.0" encoding="UTF-8"?>
<!-- {{ signature }} -->
{% macro field(tag, text, files) %}
  <{{ tag }} format="html">
    <text>{{ html(text) if text }}</text>
    {% for file in files %}
    <file name="{{ images[file][0] }}" path="/" encoding="base64">{{ images[file][1] }}</file>
    {% endfor %}
  </{{ tag }}>
{%- endmacro %}
<quiz>
{% for experiment, groups in bank.groups | items %}
{% for asked, versions in groups | items %}
<question type="category">
  <category><text>{{ category(bank.title, experiment, asked) }}</text></category>
</question>
{% for item in versions %}
{% set choice = item.answer.options is defined %}
<question type="{{ "multichoice" if choice else "numerical" }}">
  <name><text>{{ item.name }}</text></name>
{{ field("questiontext", item.text, item.text_images) }}
{{ field("generalfeedback", item.feedback, item.feedback_images) }}
  <defaultgrade>1</defaultgrade>
  {% if choice %}
  <single>true</single>
  <shuffleanswers>false</shuffleanswers>
  <answernumbering>none</answernumbering>
  {% for option in item.answer.options %}
  <answer fraction="{{ 100 if loop.index0 == item.answer.right else 0 }}" format="html"><text>{{ html(option) }}</text></answer>
  {% endfor %}
  {% else %}
  <answer fraction="100">
    <text>{{ numeral(item.answer.key) }}</text>
    <tolerance>{{ numeral(item.answer.tolerance) }}</tolerance>
  </answer>
  {% endif %}
</question>
{% endfor %}
{% endfor %}
{% endfor %}
</quiz>
