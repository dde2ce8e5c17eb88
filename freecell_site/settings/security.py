"""The secret, hosts, cookies and the content security policy."""

from csp.constants import NONE, SELF
from django.core.management.utils import get_random_secret_key

from freecell_site.settings import env

_secret = env.data_dir() / "secret"
if not _secret.exists():
    _secret.parent.mkdir(parents=True, exist_ok=True)
    _secret.touch(0o600)
    _secret.write_text(get_random_secret_key())
SECRET_KEY = _secret.read_text()

ALLOWED_HOSTS = env.words("FREECELL_ALLOWED_HOSTS", ["localhost", "127.0.0.1", "[::1]"])

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
