"""Every setting, gathered from a module for each subject. Only these read the environment."""

from freecell_site.settings.accounts import *
from freecell_site.settings.base import *
from freecell_site.settings.championship import *
from freecell_site.settings.classic import *
from freecell_site.settings.club import *
from freecell_site.settings.community import *
from freecell_site.settings.database import *
from freecell_site.settings.jobs import *
from freecell_site.settings.logs import *
from freecell_site.settings.mail import *
from freecell_site.settings.moderation import *
from freecell_site.settings.operator import *
from freecell_site.settings.security import *
from freecell_site.settings.server import *
from freecell_site.settings.throttles import *
