import re
import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.running_site import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
RUN = PROJECT["project"]["dependencies"]
DEVELOP = PROJECT["dependency-groups"]["dev"]


def pins_in(*files):
    text = "".join((ROOT / file).read_text() for file in files)
    return dict(re.findall(r"(?m)^(\S+)==(\S+)", text))


def with_their_needs(requirements):
    for requirement in requirements:
        yield requirement
        extras = requirement.extras or [""]
        yield from with_their_needs(
            need
            for need in map(Requirement, requires(requirement.name) or [])
            if not need.marker or any(need.marker.evaluate({"extra": extra}) for extra in extras)
        )


@pytest.mark.parametrize(
    ("declared", "files"),
    [(RUN, ["requirements.txt"]), (RUN + DEVELOP, ["requirements.txt", "requirements-dev.txt"])],
)
def test_the_pins_are_what_pyproject_needs_and_no_more(declared, files):
    pins = pins_in(*files)
    needed = list(with_their_needs(map(Requirement, declared)))

    assert {canonicalize_name(need.name) for need in needed} == set(pins)
    assert not [need for need in needed if pins[canonicalize_name(need.name)] not in need.specifier]
