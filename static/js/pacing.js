// Text arrives in batches, or whole. It is uncovered line by line, so that it reads as it was written.

const LONGEST_LINE_MILLISECONDS = 350;
const LONGEST_ENDING_MILLISECONDS = 900;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const shownHeight = (message) => message?.querySelector(":scope > .prose")?.offsetHeight ?? 0;

// Only an animation changes, so the page itself stays equal to a reloaded one.
export function uncover(message, from, { linePause, batchPause }) {
  const prose = message.querySelector(":scope > .prose");
  if (!prose || stillness.matches || document.hidden) return;
  const lineHeight = parseFloat(getComputedStyle(prose).lineHeight);
  const [start, end] = [Math.max(from, lineHeight), prose.offsetHeight];
  const lines = Math.round((end - start) / lineHeight);
  if (lines < 1) return;
  const play = (frames, duration) => prose.animate(frames, { duration, easing: `steps(${lines}, jump-start)` });
  if ("pending" in message.dataset) {
    const growing = { maxHeight: [`${start}px`, `${end}px`], overflow: ["clip", "clip"] };
    play(growing, Math.min(batchPause, lines * LONGEST_LINE_MILLISECONDS));
  } else {
    // A finished reply takes its whole height at once: a button that moves between press and release is not clicked.
    const showing = { clipPath: [`inset(0 0 ${end - start}px)`, "inset(0)"] };
    play(showing, Math.min(LONGEST_ENDING_MILLISECONDS, lines * linePause));
  }
}
