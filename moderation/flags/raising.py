from moderation.models import Case


def flag(kind: Case.Flag, about: str, evidence: str, **links: int | None) -> None:
    """Open a case, unless one of this kind has ever been opened `about` the same thing."""
    case = Case(kind=kind, is_report=False, key=f"{kind} {about}", details=evidence, **links)
    Case.objects.bulk_create([case], ignore_conflicts=True)
