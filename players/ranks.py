"""The names of ranks and positions. `ratings.championship.ranks` says how they are earned."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Rank(models.IntegerChoices):
    BEGINNER = 0, pgettext_lazy("rank", "Beginner")
    INTERMEDIATE = 1, pgettext_lazy("rank", "Intermediate")
    ADVANCED = 2, pgettext_lazy("rank", "Advanced")
    EXPERT = 3, pgettext_lazy("rank", "Expert")
    MASTER = 4, pgettext_lazy("rank", "Master")
    GRANDMASTER = 5, pgettext_lazy("rank", "Grandmaster")


class Office(models.IntegerChoices):
    NONE = 0, _("no position")
    GROUP_LIEUTENANT = 1, _("group lieutenant")
    GROUP_LEAD = 2, _("group lead")
    SECTOR_LIEUTENANT = 3, _("sector lieutenant")
    SECTOR_LEAD = 4, _("sector lead")
