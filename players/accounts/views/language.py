from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from common.pages import referring_page
from players import language
from players.identity import viewer_of


# The footer is the same for everyone, so it has no token. Browsers name the form's origin instead.
@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    ours, chosen = f"{request.scheme}://{request.get_host()}", request.POST.get("language", "")
    if request.headers.get("Origin", ours) != ours:
        raise PermissionDenied(_("Choose the language at the foot of one of this site's pages."))
    if not language.is_offered(chosen):
        raise BadRequest(_("The site doesn't have that language."))
    if player := viewer_of(request):
        language.choose(player, chosen)
    translation.activate(chosen)
    response = HttpResponseRedirect(referring_page(request) or "/")
    language.remember(response, chosen)
    return response
