"""A plug-in for CI (`-p tests.skips`), where everything is installed: a skip is a failure."""

import pytest


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nFAILED: no test may be skipped here.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
