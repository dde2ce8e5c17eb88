"""Install the project into a new environment, and run the whole site from there.

python -m tests.try_install            # from a wheel built here
python -m tests.try_install --git      # from this repository's last commit, by its URL
"""

import re
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

from tests.running_site import ROOT, RunningSite, wait_for

PAGES = ("/", "/play/", "/games/1/", "/sectors/1/", "/club/", "/learn/", "/api/v1/docs")


def build_wheel(folder):
    pip = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--quiet",
        "--no-deps",
        "--wheel-dir",
        folder,
        ROOT,
    ]
    subprocess.run(pip, check=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if "tests/" in name]
    return wheel


def install(source, folder):
    venv.create(folder, with_pip=True)
    pins = ROOT / "requirements.txt"
    subprocess.run([folder / "bin/pip", "install", "--quiet", "-c", pins, source], check=True)
    return folder / "bin/freecell-site"


def use(site):
    visitor = site.visitor().sign_up("ada")
    for path in PAGES:
        page = visitor.get(path)
        assert page.status == 200, f"{path} gave {page.status}:\n{site.log()}"
        assets = re.findall(r'"(/static/[^"#?]+)', page.text)
        assert assets, f"{path} names no static file"
        for asset in assets:
            assert visitor.get(asset).status == 200, f"{path} needs {asset}"
    assert "Anmelden" in site.visitor().get("/", {"Accept-Language": "de"}).text
    wait_for(lambda: visitor.get("/healthz").status == 200, "the worker and beat")
    site.command("make_moderator", "ada")
    assert visitor.get("/admin/").url.endswith("/admin/")
    assert site.command("par", 2).stdout.startswith("2\t")
    assert "Traceback" not in site.log(), site.log()


def main():
    with tempfile.TemporaryDirectory() as scratch:
        source = f"git+{ROOT.as_uri()}" if "--git" in sys.argv else build_wheel(Path(scratch))
        program = install(source, Path(scratch, "environment"))
        with RunningSite(program=[program], env={"PYTHONPATH": ""}) as site:
            use(site)
    print("The installed site works.")


if __name__ == "__main__":
    main()
