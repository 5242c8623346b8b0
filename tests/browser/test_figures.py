"""Every figure on the built site: each control works, and each number is Python's."""

import pytest

from linreg_lab import figures

from .driver import Driver
from .found import FIGURES, PHONE

every_figure = pytest.mark.parametrize(("page", "name", "position"), FIGURES)


@pytest.fixture
def figure_on(visit, site):
    def open_figure(page, position=0, **options):
        return Driver(visit(f"{site}/{page}", **options).locator("[data-figure]").nth(position))

    return open_figure


def centre(locator):
    locator.evaluate("element => element.scrollIntoView({ block: 'center', behavior: 'instant' })")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_every_figure_of_the_package_is_in_the_book():
    assert {name for _, name, _ in FIGURES} == {f.name for f in figures.LiveFigure.__subclasses__()}


@every_figure
def test_every_control_works_by_keyboard(figure_on, page, name, position):
    figure = figure_on(page, position)
    figure.check()
    first, tried = figure.picture, set()

    def try_new_sliders():
        for slider in figure.sliders():
            key = slider.get_attribute("name")
            if key not in tried:
                tried.add(key)
                figure.slide(slider, 0.3)
                for press in ("ArrowRight", "End", "Home"):
                    figure.changes(lambda s=slider, p=press: s.press(p), f"{press} on {key}")
                figure.slide(slider, 0.6)

    try_new_sliders()
    for choice in figure.root.locator(".ll-choice").all():
        for option in choice.locator("[aria-pressed=false]").all_inner_texts():
            button = choice.get_by_role("button", name=option, exact=True)
            figure.changes(lambda b=button: b.press("Enter"), option)
            try_new_sliders()
    assert len(tried) == figure.root.locator("input").count()

    for label in figure.root.locator(".ll-buttons > button").all_inner_texts():
        figure.press("Reset")
        for slider in figure.sliders():
            figure.slide(slider, 0.3)
        figure.changes(lambda label=label: figure.press(label), label)

    figure.press("Reset")
    for handle in figure.handles():
        assert handle.get_attribute("tabindex") == "0"
        figure.changes(lambda h=handle: h.press("ArrowLeft"), handle.get_attribute("title"))
        figure.changes(lambda h=handle: h.press("ArrowUp"), handle.get_attribute("title"))
        figure.press("Reset")
    assert figure.picture == first


@every_figure
def test_every_figure_works_by_touch_on_a_dark_phone(figure_on, page, name, position):
    figure = figure_on(page, position, color_scheme="dark", **PHONE)
    assert figure.root.evaluate("e => getComputedStyle(e).backgroundColor") == "rgb(20, 24, 30)"
    assert len({panel.bounding_box()["x"] for panel in figure.root.locator(".ll-panel").all()}) == 1
    screen = figure.page.context.new_cdp_session(figure.page)

    def swipe(x, y, dx, dy):
        for kind, share in [("Start", 0), ("Move", 0.5), ("Move", 1)]:
            finger = {"x": x + share * dx, "y": y + share * dy}
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [finger]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        figure.page.evaluate("() => new Promise(requestAnimationFrame)")

    draggable = [*figure.handles()[-1:], *figure.root.locator(".ll-turnable").all()]
    assert draggable or figure.sliders()
    for target in draggable:
        figure.changes(lambda t=target: swipe(*centre(t), -45, -30), "a finger")
    for slider in figure.sliders():
        figure.slide(slider, 0.5)
        figure.changes(lambda s=slider: swipe(*centre(s), -45, 0), "a finger on a slider")


@every_figure
def test_handles_follow_the_mouse_and_players_play(figure_on, page, name, position):
    figure = figure_on(page, position)
    for handle in figure.handles()[-2:]:
        x, y = centre(handle)
        figure.page.mouse.move(x, y)
        figure.page.mouse.down()
        figure.changes(lambda x=x, y=y: figure.page.mouse.move(x - 40, y - 40), "the mouse")
        figure.changes(lambda: figure.page.mouse.move(1270, 990), "a drag out of the panel")
        figure.page.mouse.up()
        figure.press("Reset")
    if "step" in figure.state:
        figure.slide(figure.root.locator("[name=step]"), 0)
        figure.changes(lambda: figure.press("Step"), "Step")
        figure.button("Play").click()
        moved_on = "root => root.figure.state.step > 1"
        figure.page.wait_for_function(moved_on, arg=figure.root.element_handle())
        figure.root.locator(".ll-player button").first.click()
        figure.settle()
    figure.check()


def test_the_front_page_goes_from_crawling_to_diverging(figure_on):
    figure, seen = figure_on("book/intro.html"), []
    assert figure.root.bounding_box()["y"] < 400
    for share in range(21):
        figure.slide(figure.sliders()[0], share / 20)
        seen.append(figure.words.split(".")[0])
    assert list(dict.fromkeys(seen)) == ["Crawling", "Converging", "Oscillating", "Diverging"]
    assert "out of the picture" in figure.root.text_content()


def test_autoplay_respects_reduced_motion(figure_on):
    # Arrive far below the figure, so that its run cannot end while the page is still loading.
    short = {"viewport": {"width": 1280, "height": 400}, "reduced_motion": "no-preference"}
    figure_on("book/intro.html#how-to-run-it", **short).button("Pause").wait_for()
    still = figure_on("book/intro.html")
    assert still.state["step"] == 40 and still.button("Play").is_visible()


def test_figures_off_screen_do_no_work_but_still_print(visit, site):
    page = visit(f"{site}/book/02-gradient-descent.html")
    near, far = Driver(page.locator("[data-figure]").first), page.locator("[data-figure]").last
    assert far.locator("path").count() == 0

    near.button("Play").click()
    page.evaluate("scrollTo({ top: document.body.scrollHeight, behavior: 'instant' })")
    page.wait_for_function("root => !root.figure.visible", arg=near.root.element_handle())
    page.wait_for_timeout(100)
    before = near.picture
    page.wait_for_timeout(400)
    assert near.picture == before and far.locator("path").count() == 0

    page.pdf()
    page.emulate_media(media="print")
    assert far.locator("path").count() > 5 and far.locator("svg").first.is_visible()
