from django import template

from games.exports import provenance

register = template.Library()

register.simple_tag(provenance.compare, name="compare_with_original")
