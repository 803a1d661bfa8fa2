<?xml version="1.0" encoding="UTF-8"?>
{% macro material(text) %}<material><mattext texttype="text/html">{{ html(text) }}</mattext></material>{% endmacro %}
{% macro plain(text) %}<material><mattext texttype="text/plain">{{ text }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro chosen(place) %}<varequal respident="response1">choice{{ place }}</varequal>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident(source) }}" title="{{ bank.title[:120] }}: {{ source[:120] }}">
<section ident="root_section">
{% for asked, versions in bank.groups[source] | items %}
<section ident="{{ ident(source, asked) }}" title="{{ asked[:250] }}">
  <selection_ordering>
    <selection>
      <selection_number>1</selection_number>
      <selection_extension><points_per_item>{{ points(versions[0].marks) }}</points_per_item></selection_extension>
    </selection>
  </selection_ordering>
  {% for item in versions %}
  {% set answer, type = item.answer, type_of(item.answer) %}
  {% set typed = type == "fill_in_multiple_blanks_question" %}
  <item ident="{{ ident(source, asked, item.name) }}" title="{{ item.name[:250] }}">
    <itemmetadata>
      <qtimetadata>
        {{ field("question_type", type) }}
        {{ field("points_possible", points(item.marks)) }}
      </qtimetadata>
    </itemmetadata>
    <presentation>
      {{ material(item.text) }}
      {% if answer.kind == "gaps" %}
      {% for gap in answer.answers %}
      {% set blank = "blank" ~ loop.index %}
      <response_lid ident="response_{{ blank }}">
        {{ plain(blank) }}
        <render_choice>
          {% for option in offered(gap, typed).options %}
          <response_label ident="{{ blank }}_choice{{ loop.index0 }}">{{ plain(option) }}</response_label>
          {% endfor %}
        </render_choice>
      </response_lid>
      {% endfor %}
      {% elif answer.kind in ("number", "essay") %}
      <response_str ident="response1" rcardinality="Single">
        <render_fib fibtype="{{ "Decimal" if answer.kind == "number" else "String" }}"><response_label ident="answer1"/></render_fib>
      </response_str>
      {% else %}
      <response_lid ident="response1" rcardinality="{{ "Multiple" if answer.kind == "all" else "Single" }}">
        <render_choice>
          {% for option in answer.options %}
          {% set letter = "<strong>%c</strong> " % (64 + loop.index) if answer.lettered else "" %}
          <response_label ident="choice{{ loop.index0 }}">{{ plain(loop.cycle("True", "False")) if answer.kind == "true-false" else material(letter + option) }}</response_label>
          {% endfor %}
        </render_choice>
      </response_lid>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      <respcondition continue="Yes">
        <conditionvar><other/></conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
      </respcondition>
      {% for place in answer.remarks | default({}) %}
      <respcondition continue="Yes">
        <conditionvar>{{ chosen(place) }}</conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="choice{{ place }}_fb"/>
      </respcondition>
      {% endfor %}
      {% if answer.kind == "gaps" %}
      {% for gap in answer.answers %}
      <respcondition>
        <conditionvar><varequal respident="response_blank{{ loop.index }}">blank{{ loop.index }}_choice{{ offered(gap, typed).right[0] }}</varequal></conditionvar>
        <setvar action="Add" varname="SCORE">{{ "%.2f" % (100 / loop.length) }}</setvar>
      </respcondition>
      {% endfor %}
      {% elif answer.kind != "essay" %}
      <respcondition continue="No">
        <conditionvar>
          {% if answer.kind == "number" %}
          <or>
            <varequal respident="response1">{{ numeral(answer.key) }}</varequal>
            <and>
              <vargte respident="response1">{{ numeral(answer.key - answer.tolerance) }}</vargte>
              <varlte respident="response1">{{ numeral(answer.key + answer.tolerance) }}</varlte>
            </and>
          </or>
          {% elif answer.kind == "all" %}
          <and>
            {% for option in answer.options %}
            {% if loop.index0 in answer.right %}{{ chosen(loop.index0) }}{% else %}<not>{{ chosen(loop.index0) }}</not>{% endif +%}
            {% endfor %}
          </and>
          {% else %}
          {{ chosen(answer.right[0]) }}
          {% endif %}
        </conditionvar>
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
      {% endif %}
      {% if item.hints and answer.kind != "gaps" %}
      <respcondition continue="Yes">
        <conditionvar><other/></conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="general_incorrect_fb"/>
      </respcondition>
      {% endif %}
    </resprocessing>
    <itemfeedback ident="general_fb"><flow_mat>{{ material(answer.scheme if answer.kind == "essay" else item.feedback) }}</flow_mat></itemfeedback>
    {% for place, remark in answer.remarks | default({}) | items %}
    <itemfeedback ident="choice{{ place }}_fb"><flow_mat>{{ material(remark) }}</flow_mat></itemfeedback>
    {% endfor %}
    {% if item.hints %}
    <itemfeedback ident="general_incorrect_fb"><flow_mat>{{ material("".join(item.hints)) }}</flow_mat></itemfeedback>
    {% endif %}
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
