<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ ident() }}" xmlns="http://www.imsglobal.org/xsd/imscp_v1p1">
  <metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
  <organizations/>
  <resources>
    {% for experiment, path in quizzes | items %}
    <resource identifier="{{ ident(experiment) }}" type="imsqti_xmlv1p2"><file href="{{ path }}"/></resource>
    {% endfor %}
    {% for path in images %}
    <resource identifier="{{ ident(none, path) }}" type="webcontent" href="{{ path }}"><file href="{{ path }}"/></resource>
    {% endfor %}
  </resources>
</manifest>
