"""Replaces Django's `{% csrf_token %}`, so that no form can forget the field `once`."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.web.identity import visitor
from games.web.repeats.forms import FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    """Django masks the token anew for each page, so it serves as a random value for both fields."""
    request = context.get("request")
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{token}">'
        '<input type="hidden" name="{field}" value="{token}">',
        token=visitor(request).csrf_token if request else context.get("csrf_token", ""),
        field=FIELD,
    )
