"""The parts of our addresses. Whatever a converter rejects is a 404."""

from datetime import date

from games.rules.deals import Variant


class VariantConverter:
    regex = "[1-9][0-9]?x[1-9][0-9]?"

    def to_python(self, value: str) -> Variant:
        columns, cells = value.split("x")
        return Variant(int(columns), int(cells))

    def to_url(self, value: Variant) -> str:
        return f"{value.columns}x{value.cells}"


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return value.isoformat()
