from django import template
from django.template.loader import render_to_string

from freecell_site.live import alerts as alerts_part

register = template.Library()


@register.simple_tag(takes_context=True)
def alerts(context: template.Context, at_table: int | None = None) -> str:
    request = context.get("request")  # An error page may have none, or one with no user.
    user = getattr(request, "user", None)
    if not (request and user and user.is_authenticated):
        return ""
    values = alerts_part.context(request, user, at_table)
    # Only the banner has a form, and so needs the request.
    return render_to_string("_alerts.html", values, request if values["seat"] else None)
