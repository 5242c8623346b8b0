"""Every figure: each control works, each number is Python's, and all of it can be seen.

The figures share one bare page. test_pages.py sees them in their chapters.
"""

import numpy as np
import pytest

import linreg_lab as ll
from linreg_book import figures
from linreg_lab import datasets

from ..driver import TOUCH, Driver, bare_page, centre, swipe, tab
from ..found import FIGURES, sample

KINDS = figures.LiveFigure.__subclasses__()

every_figure = pytest.mark.parametrize("name", [kind.name for kind in KINDS])
some_figures = pytest.mark.parametrize("name", sample(kind.name for kind in KINDS))


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    return bare_page(tmp_path_factory.mktemp("gallery"), *(kind() for kind in KINDS))


def finder(page, address):
    page.goto(address)

    def find(name):
        figure = Driver(page.locator(f"[data-figure={name}]"))
        figure.press("Reset")
        return figure

    return find


@pytest.fixture(scope="module")
def desktop(browser, gallery):
    with tab(browser, permissions=["clipboard-read", "clipboard-write"]) as page:
        yield finder(page, gallery)


@pytest.fixture(scope="module")
def phone(browser, gallery):
    with tab(browser, **TOUCH) as page:
        yield finder(page, gallery)


@pytest.fixture(scope="module")
def small_phone(browser, gallery):
    with tab(browser, **TOUCH | {"viewport": {"width": 320, "height": 640}}) as page:
        yield finder(page, gallery)


@pytest.fixture
def figure_on(visit, site):
    def open_figure(page, **options):
        return Driver(visit(f"{site}/{page}", **options).locator("[data-figure]").first)

    return open_figure


def type_value(figure, key, text):
    box = figure.root.locator(f".ll-slider:has([name={key}]) .ll-value")
    box.fill(text)
    box.press("Enter")
    figure.settle()


def test_every_figure_of_the_package_is_in_the_book():
    assert {name for _, name, _ in FIGURES} == {kind.name for kind in KINDS}


@some_figures
def test_every_control_works_by_keyboard(desktop, name):
    figure = desktop(name)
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
    assert len(tried) == figure.root.locator("[type=range]").count()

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
def test_no_label_overlaps_and_a_control_is_seen_with_its_effect(desktop, phone, small_phone, name):
    faults = [screen(name).look("sweep") for screen in (desktop, phone, small_phone)]
    assert faults == [[], [], []]


@some_figures
def test_each_dot_drags_itself_and_each_slider_slides_by_touch(phone, name):
    figure = phone(name)
    assert figure.handles() or figure.sliders()
    for handle in figure.handles():
        before = handle.get_attribute("aria-valuetext")
        swipe(figure.page, centre(handle), [-30, -30])
        figure.settle()
        assert handle.get_attribute("aria-valuetext") != before, handle.get_attribute("title")
        figure.check()
        figure.press("Reset")
    for slider in figure.sliders():
        figure.slide(slider, 0.5)
        figure.changes(lambda s=slider: swipe(figure.page, centre(s), [-45, 0]), "a finger")


def test_a_finger_turns_a_view_as_far_as_the_mouse_does(phone):
    figure = phone("projection")
    before = figure.state["tilt"]
    swipe(figure.page, centre(figure.root.locator(".ll-turnable")), [0, 80], moves=8)
    assert figure.state["tilt"] == before + 40


@some_figures
def test_enlarged_it_fills_the_screen_and_handles_stay_under_the_mouse(desktop, name):
    figure = desktop(name)
    page, title = figure.page, figure.root.locator(".ll-title").first
    small = title.bounding_box()["height"]
    figure.press("Enlarge")
    try:
        whole = {"x": 0, "y": 0} | page.viewport_size
        assert figure.root.bounding_box() == pytest.approx(whole, abs=1)
        assert title.bounding_box()["height"] > 1.4 * small
        assert figure.overlaps() == figure.out_of_sight() == []
        for handle in figure.handles()[-1:]:
            start = centre(handle)
            page.mouse.move(*start)
            page.mouse.down()
            figure.changes(lambda s=start: page.mouse.move(*(s - 60)), "the mouse")
            moved = start - centre(handle)
            # Held to a line or a ring, it goes only as far as the mouse does along that.
            ways = np.array([[1, 0], [0, 1], moved / np.linalg.norm(moved)])
            snap = 18 if name == "vectors" else 9  # That figure snaps to a coarse grid of halves.
            assert np.abs(ways @ (moved - 60)).min() < snap, "it follows the mouse"
            figure.changes(lambda: page.mouse.move(1270, 790), "a drag out of the panel")
            page.mouse.up()
    finally:
        page.keyboard.press("Escape")
        page.locator("dialog").wait_for(state="detached")
    assert figure.button("Enlarge").evaluate("button => button === document.activeElement")


@some_figures
def test_a_typed_value_is_kept_exactly_or_refused_aloud(desktop, name):
    figure = desktop(name)
    for slider in figure.sliders():
        key = slider.get_attribute("name")
        figure.slide(slider, 0.6)
        old = figure.state[key]
        is_count = figure.data["limits"][key]["kind"] == "count"
        value = old - 1 if is_count else float(f"{old * 0.98765:.5g}")
        type_value(figure, key, str(value))
        figure.check()
        for text in ("many", "-1e200"):
            type_value(figure, key, text)
            assert f"“{text}” was not used" in figure.notice
        assert figure.state[key] == value


def test_arrow_keys_step_a_value_box(desktop):
    figure = desktop("learning-rate")
    figure.set(step=5)
    box = figure.root.get_by_role("spinbutton", name="Step")
    for key, step in (("ArrowUp", "6"), ("ArrowDown", "5")):
        figure.changes(lambda key=key: box.press(key), key)
        assert box.input_value() == box.get_attribute("aria-valuenow") == step


@every_figure
def test_it_draws_whatever_a_link_may_ask_for(desktop, name):
    assert desktop(name).look("extremes") == []


def test_tabs_take_turns_on_a_phone_and_all_print(phone):
    page = phone("loss").page
    page.evaluate(
        """() => {
            const root = document.body.appendChild(document.createElement("div"));
            const { constructor: Figure } = document.querySelector("[data-figure]").figure;
            root.id = "tabbed";
            root.figure = new Figure(root, {}, {}, () => {});
            for (const tab of ["", "One", "Two"]) root.figure.panel(tab || "Always", "", { tab });
            root.figure.start();
            root.figure.draw();
        }"""
    )
    titles = page.locator("#tabbed .ll-title:visible")
    assert titles.all_inner_texts() == ["Always", "One"]
    page.locator("#tabbed").get_by_role("button", name="Two").press("Enter")
    assert titles.all_inner_texts() == ["Always", "Two"]
    page.emulate_media(media="print")
    printed = titles.all_inner_texts()
    page.emulate_media(media="screen")
    assert printed == ["Always", "One", "Two"]


@pytest.mark.parametrize("name", sample(kind.name for kind in KINDS if kind is not figures.Attempt))
def test_a_copied_link_brings_the_state_back(desktop, name):
    figure = desktop(name)
    for option in figure.root.locator(".ll-choice [aria-pressed=false]").all()[:1]:
        option.press("Enter")
    for control in [*figure.handles()[:2], *figure.sliders()]:
        control.press(
            "ArrowDown" if control.evaluate("e => e.max && e.value == e.max") else "ArrowUp"
        )
    figure.settle()
    state = figure.state
    figure.press("Copy link")
    figure.root.get_by_text("Link copied").wait_for()
    link = figure.page.evaluate("navigator.clipboard.readText()")
    figure.press("Reset")
    assert figure.state != state
    figure.open_link(link)
    assert figure.state == state and not figure.notice


def test_a_change_shows_the_whole_run_unless_the_reader_chose_a_step(desktop):
    figure = desktop("learning-rate")
    figure.set(step=2)
    toggle = figure.root.locator(".ll-player button").first
    toggle.evaluate("button => { button.click(); button.click() }")  # Play, and Pause at once
    figure.press("Diverge")
    assert figure.state["step"] == 40
    figure.slide(figure.root.locator("[name=step]"), 0)
    figure.changes(lambda: figure.press("Step"), "Step")
    figure.press("Crawl")
    assert figure.state["step"] == 1

    figure = desktop("descent")
    figure.button("Play").click()
    figure.page.wait_for_function("e => e.figure.state.step > 1", arg=figure.root.element_handle())
    figure.set(step=60)
    figure.handles()[0].press("ArrowUp")
    assert figure.state["step"] == 0


def test_a_figure_that_fails_spares_the_rest(browser, tmp_path):
    broken = figures.Loss()
    broken.set_trait("data", {})
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(bare_page(tmp_path, broken, figures.SoftThreshold()))
    Driver(page.locator("[data-figure]").last).check()
    assert "could not start" in page.locator("[data-figure]").first.inner_text()
    assert len(errors) == 1
    page.close()


def test_a_link_opens_a_chapter_at_its_figure(visit, site):
    link = "book/02-gradient-descent.html#figure/v1/local-minima?start=-0.123&step=7"
    root = visit(f"{site}/{link}", **TOUCH).locator("[data-figure=local-minima]")
    assert 40 <= root.bounding_box()["y"] < 120
    assert Driver(root).state == {"start": -0.123, "step": 7, "shape": "valleys"}


def test_the_front_page_goes_from_crawling_to_diverging(figure_on):
    figure, seen = figure_on("book/intro.html", viewport={"width": 1280, "height": 800}), []
    verdict = "e => e.getBoundingClientRect().bottom + scrollY"
    assert figure.root.locator(".ll-words").evaluate(verdict) <= 800
    for share in range(21):
        figure.slide(figure.sliders()[0], share / 20)
        seen.append(figure.words.split(".")[0])
    assert list(dict.fromkeys(seen)) == ["Crawling", "Converging", "Oscillating", "Diverging"]
    assert "out of the picture" in figure.root.text_content()


def test_the_front_page_shows_the_houses_and_opens_a_link_to_the_full_figure(figure_on):
    link = "#figure/v1/learning-rate?rate=0.5&start=10,20&step=3&own_path=0,0;50,50"
    figure = figure_on(f"book/intro.html{link}", **TOUCH)
    figure.check()
    assert figure.state["step"] == 3 and not figure.notice and len(figure.sliders()) == 1
    assert figure.marks("Each line is one point here", "ink line")
    area, price = datasets.area_and_price()
    w = ll.gradient_descent(area, price, 0.5, 3, start=[10, 20]).weights[-1]
    (line,) = figure.marks("The line, step by step", "blue thick")
    assert ll.ols(*line.T).weights == pytest.approx(w, abs=2)
    assert figure.overlaps() == figure.out_of_sight() == []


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
