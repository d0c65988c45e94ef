const NEAR = 40;

// Keeps the end of the thread in view as it grows, unless the reader has scrolled up.
export function followEnd(thread, button) {
  let isFollowing = true;
  let lastTop = 0;

  function settle() {
    if (isFollowing) thread.scrollTop = thread.scrollHeight;
    lastTop = thread.scrollTop;
    button.hidden = isFollowing;
  }

  function resume() {
    isFollowing = true;
    settle();
  }

  thread.addEventListener("scroll", () => {
    const isAtEnd = thread.scrollHeight - thread.scrollTop - thread.clientHeight < NEAR;
    if (thread.scrollTop < lastTop || isAtEnd) isFollowing = isAtEnd;
    lastTop = thread.scrollTop;
    button.hidden = isFollowing;
  });
  // Whoever unfolds something wants to read it from its top.
  thread.addEventListener("click", ({ target }) => {
    if (target.closest("summary, #earlier")) isFollowing = false;
  });
  button.addEventListener("click", resume);

  const sizes = new ResizeObserver(settle);
  sizes.observe(thread);
  sizes.observe(thread.firstElementChild);
  return { resume };
}
