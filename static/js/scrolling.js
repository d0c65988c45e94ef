const NEAR = 40;
const MARGIN = 12;

// Keeps the end of the thread in view as it grows, unless the reader has scrolled up.
export function followEnd(thread, button) {
  let isFollowing = true;
  let lastTop = 0;
  let lastHeight = 0;
  let lastCardHolder = null;
  let passed = null;

  const distanceToEnd = () => thread.scrollHeight - thread.scrollTop - thread.clientHeight;

  // A card is read from its top, so following ends there when the card is too tall for the thread.
  function stopAtNewCard() {
    const card = thread.querySelector(".message:last-child > .card");
    if (!card || card.parentElement.id === lastCardHolder) return;
    lastCardHolder = card.parentElement.id;
    stopAt(card);
  }

  // So is a reading that came whole, whose first sentence is the answer.
  function stopAtWholeReading() {
    const last = thread.querySelector(".message:last-child");
    if (last?.matches("[data-pending]:not([data-length='0'])")) passed = last.id;
    if (last?.querySelector(".basis") && last.id !== passed && !last.querySelector(".card") && stopAt(last)) passed = last.id;
  }

  function stopAt(part) {
    if (!isFollowing || part.offsetTop >= thread.scrollTop) return false;
    thread.scrollTop = part.offsetTop - MARGIN;
    isFollowing = false;
    return true;
  }

  function showButton() {
    lastTop = thread.scrollTop;
    lastHeight = thread.scrollHeight;
    button.hidden = distanceToEnd() < NEAR;
  }

  function settle() {
    if (isFollowing) thread.scrollTop = thread.scrollHeight;
    stopAtNewCard();
    stopAtWholeReading();
    showButton();
  }

  function resume() {
    isFollowing = true;
    passed = thread.querySelector(".message:last-child")?.id;
    settle();
  }

  thread.addEventListener("scroll", () => {
    // When a card folds, it is the browser that scrolls up and not the reader.
    if (thread.scrollHeight < lastHeight) return settle();
    if (thread.scrollTop < lastTop) isFollowing = distanceToEnd() < 2;
    else if (thread.scrollTop > lastTop && distanceToEnd() < NEAR) isFollowing = true;
    showButton();
  });
  // Whoever unfolds something wants to read it from its top.
  thread.addEventListener("click", ({ target }) => {
    if (target.closest("summary")) isFollowing = false;
  });
  // Earlier messages go in above the reader, who stays on the same line.
  thread.addEventListener("htmx:beforeSwap", ({ target }) => {
    if (target.id !== "earlier") return;
    const first = target.nextElementSibling;
    const place = first.offsetTop - thread.scrollTop;
    queueMicrotask(() => (thread.scrollTop = first.offsetTop - place));
  });
  button.addEventListener("click", resume);

  const sizes = new ResizeObserver(settle);
  sizes.observe(thread);
  sizes.observe(thread.firstElementChild);
  return { resume };
}
