"""axe on a page, light and dark. It must also fit a phone's width."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.pages import DESKTOP, PHONE

# Colours are all that a scheme changes, so each scheme is paired with one layout.
LOOKS = [("dark", DESKTOP), ("light", PHONE)]

# To preload imported stylesheets, which only an experimental rule reads, axe adds a style that our CSP forbids.
OPTIONS = {"resultTypes": ["violations"], "preload": {"assets": ["media"]}}
# The rest of axe's result takes longer to hand over than to work out.
VIOLATIONS = "(options) => axe.run(options).then((results) => results.violations)"

OVERFLOWS = "[...document.querySelectorAll('html, .thread')].some((box) => box.scrollWidth > box.clientWidth)"


class Audit:
    def __init__(self, page):
        self.page, self.findings = page, []

    def __call__(self, address=None):
        page = self.page
        if address:
            assert page.goto(address).ok, address
        page.wait_for_load_state()
        page.evaluate("document.querySelectorAll('details:not(.menu)').forEach((fold) => fold.open = true)")
        page.evaluate(AXE_SCRIPT)
        for scheme, viewport in LOOKS:
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(viewport)
            self.findings += [
                f"{page.url} {scheme}: {violation['id']} at {node['html'][:150]}"
                for violation in page.evaluate(VIOLATIONS, OPTIONS)
                if violation["impact"] in ("serious", "critical")
                for node in violation["nodes"]
            ]
        if page.evaluate(OVERFLOWS):
            self.findings.append(f"{page.url} is wider than a phone")

    def assert_clean(self):
        assert not self.findings, "\n".join(self.findings)
