"""Work a live figure as a reader does, and read what it displays."""

import re

import pytest

from .oracles import ORACLES

PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def parsed(text):
    if text == "—":
        return None
    return float(
        re.sub(
            r"×10(?=[⁻⁰-⁹¹²³])", "e", re.sub(r"^(−?)(10[⁻⁰-⁹¹²³])", r"\g<1>1×\2", text)
        ).translate(PLAIN)
    )


class Driver:
    def __init__(self, root):
        self.root, self.page = root, root.page
        root.scroll_into_view_if_needed()
        root.locator("[data-number]").first.wait_for()
        self.name = root.get_attribute("data-figure")
        self.data = root.evaluate("root => root.figure.data")

    def settle(self):
        self.root.evaluate("root => root.figure.visible || root.scrollIntoView()")
        self.page.wait_for_function("root => !root.figure.stale", arg=self.root.element_handle())

    @property
    def state(self):
        return self.root.evaluate("root => root.figure.state")

    @property
    def picture(self):
        """The drawings alone: a handle or a slider that moves only itself does not count."""
        return self.root.locator(".ll-stage > svg").evaluate_all(
            "all => all.map(e => e.outerHTML).join()"
        )

    @property
    def words(self):
        return self.root.locator(".ll-words").inner_text()

    def sliders(self):
        return self.root.locator("input[type=range]:visible").all()

    def handles(self):
        return self.root.locator(".ll-handle").all()

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True)

    def press(self, label):
        self.button(label).press("Enter")
        self.settle()

    def slide(self, slider, share):
        slider.fill(str(round(share * int(slider.get_attribute("max")))))
        self.settle()

    def changes(self, action, what):
        """Do something that must change the drawing, then check the numbers."""
        before = self.picture
        action()
        self.settle()
        assert self.picture != before, f"{what} changed nothing in {self.name}"
        self.check()

    def check(self, oracle=None):
        """Every displayed number equals Python's, to the four digits shown."""
        assert not re.search("NaN|undefined|Infinity", self.root.inner_html())
        assert self.words
        for marks in self.root.locator(".ll-stage > svg > svg").all():
            assert marks.locator("path:not([d=''])").count(), "a panel is blank"
        pairs = self.root.locator("[data-number]").evaluate_all(
            "all => all.map(e => [e.dataset.number, e.textContent])"
        )
        shown, state = {name: parsed(text) for name, text in pairs}, self.state
        expected = (oracle or ORACLES[self.name])(self.data, **state)
        assert shown.keys() == expected.keys()
        for name, value in expected.items():
            close = pytest.approx(value, rel=6e-4, abs=1e-6) if isinstance(value, float) else value
            assert shown[name] == close, f"{name} in {self.name} at {state}"
