// Every step of a deck, in the page, where one costs a frame. The key is the one that a clicker sends.
async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const steps = [];
    for (let isLast = false; !isLast; ) {
        const slide = Reveal.getCurrentSlide();
        const figure = slide.querySelector("[data-figure]");
        do await frame().then(() => document.fonts.ready);
        while (figure && (figure.figure.stale || !figure.querySelector("[data-number]")));
        const body = figure ?? slide.querySelector(".ll-slide-body") ?? slide;
        steps.push({
            kind: slide.dataset.kind,
            title: slide.querySelector("h1, h2").innerText,
            text: slide.innerText,
            size: parseFloat(getComputedStyle(body).fontSize),
            spill: Math.max(
                body.scrollHeight - body.clientHeight, body.scrollWidth - body.clientWidth),
            plots: slide.querySelector(".ll-panels")?.getBoundingClientRect().toJSON(),
        });
        isLast = Reveal.isLastSlide() && !Reveal.availableFragments().next;
        document.body.dispatchEvent(new KeyboardEvent("keydown", { keyCode: 34, bubbles: true }));
    }
    return steps;
}
