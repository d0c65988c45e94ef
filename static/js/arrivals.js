// A request whose response was lost may still have arrived. The messages that follow it tell.

const messages = () => [...document.querySelectorAll("[data-message]")];

export const latestMessage = () => Number(messages().at(-1)?.dataset.message ?? 0);

export function hasArrived({ text, after }) {
  const own = messages().filter((message) => message.dataset.message > after && message.matches(".user"));
  // A button's label may stand before what was typed.
  return own.some((message) => message.textContent.trim().endsWith(text.trim()));
}

export function onMessages(callback) {
  const list = document.getElementById("messages");
  if (list) new MutationObserver(callback).observe(list, { childList: true });
}
