"""A plug-in for CI (`-p tests.skips`), where everything is installed: a skip is a failure."""

import pytest

EXCUSE = "atheris has no wheel for this platform"


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if any(EXCUSE not in str(report.longrepr) for report in skipped):
        reporter.write_line("\nFAILED: no test may be skipped here.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
