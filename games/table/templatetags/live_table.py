"""Cached parts, for table/page.html. Other pages use `{% include %}`."""

from django import template

from games.table import toolbar
from games.table.parts import Blank, part

register = template.Library()
register.simple_tag(part, name="part")
register.filter("blank", lambda value: Blank(value))
register.filter("open_sheet", toolbar.open_sheet)
