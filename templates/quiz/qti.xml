<?xml version="1.0" encoding="UTF-8"?>
{% macro material(text) %}<material><mattext texttype="text/html">{{ html(text) }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident(experiment) }}" title="{{ bank.title[:120] }}: {{ experiment[:120] }}">
<section ident="root_section">
{% for asked, versions in bank.groups[experiment] | items %}
<section ident="{{ ident(experiment, asked) }}" title="{{ asked }}">
  <selection_ordering>
    <selection>
      <selection_number>1</selection_number>
      <selection_extension><points_per_item>1</points_per_item></selection_extension>
    </selection>
  </selection_ordering>
  {% for item in versions %}
  {% set answer, choice = item.answer, item.answer.options is defined %}
  <item ident="{{ ident(experiment, asked, item.name) }}" title="{{ item.name }}">
    <itemmetadata>
      <qtimetadata>
        {{ field("question_type", "multiple_choice_question" if choice else "numerical_question") }}
        {{ field("points_possible", 1) }}
      </qtimetadata>
    </itemmetadata>
    <presentation>
      {{ material(item.text) }}
      {% if choice %}
      <response_lid ident="response1" rcardinality="Single">
        <render_choice>
          {% for option in answer.options %}
          <response_label ident="choice{{ loop.index0 }}">{{ material(option) }}</response_label>
          {% endfor %}
        </render_choice>
      </response_lid>
      {% else %}
      <response_str ident="response1" rcardinality="Single">
        <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
      </response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      <respcondition continue="Yes">
        <conditionvar><other/></conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
      </respcondition>
      <respcondition continue="No">
        <conditionvar>
          {% if choice %}
          <varequal respident="response1">choice{{ answer.right }}</varequal>
          {% else %}
          <or>
            <varequal respident="response1">{{ numeral(answer.key) }}</varequal>
            <and>
              <vargte respident="response1">{{ numeral(answer.key - answer.tolerance) }}</vargte>
              <varlte respident="response1">{{ numeral(answer.key + answer.tolerance) }}</varlte>
            </and>
          </or>
          {% endif %}
        </conditionvar>
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
    </resprocessing>
    <itemfeedback ident="general_fb"><flow_mat>{{ material(item.feedback) }}</flow_mat></itemfeedback>
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
