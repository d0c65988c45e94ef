import { latestMessage, onMessages } from "./arrivals.js";
import { setUpComposer } from "./composer.js";
import { setUpFeedback } from "./feedback.js";
import "./keys.js";
import { followConversation } from "./live.js";
import { followEnd } from "./scrolling.js";

const COPIED_MILLISECONDS = 1500;

const problem = document.getElementById("problem");
const announcer = document.getElementById("announcer");
const messages = document.getElementById("messages");

function complain(text, place = problem) {
  place.replaceChildren(Object.assign(document.createElement("p"), { className: "notice error", textContent: text }));
}

const composer = document.getElementById("composer");
const usualPlaceholder = composer.elements.text.placeholder;

// Whoever has the composer says, in the terms below it, what to type.
function followTerms() {
  composer.elements.text.placeholder = document.getElementById("terms").dataset.placeholder ?? usualPlaceholder;
  const sheet = document.querySelector("aside.open");
  if (sheet && !document.querySelector(`[aria-controls="${sheet.id}"]`)) sheet.classList.remove("open");
}

followTerms();
const draft = setUpComposer(composer, () => complain(problem.dataset.tooLong));

const scrolling = messages && followEnd(document.getElementById("thread"), document.getElementById("to-end"));
const live = messages && followConversation(messages, {
  onReply(reply) {
    const parts = [...reply.querySelectorAll(":scope > :is(.prose, .notice), .card h2")];
    announcer.textContent = parts.map((part) => part.textContent).join(" ");
  },
  onUpdate: followTerms,
  onReachable(isReachable) {
    document.getElementById("reconnecting").hidden = isReachable;
  },
});

if (messages) setUpFeedback(messages, { onSent: () => live.refresh(), onRefused: () => complain(problem.dataset.offline) });

// Says that a request did not get through, unless or until the conversation shows that it did.
let takeBackComplaint = null;
onMessages(() => takeBackComplaint?.());

function complainOfLoss(place, hasArrived) {
  complain(problem.dataset.offline, place);
  const complaint = place.firstChild;
  takeBackComplaint = () => hasArrived() && complaint.remove();
  takeBackComplaint();
}

function putAway(control) {
  control.reset?.();
  document.querySelector("aside.open [data-toggle]")?.click();
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  const place = elt.closest("aside")?.querySelector("[data-problems]") ?? problem;
  for (const notice of [problem, place]) notice.replaceChildren();
  if (elt.matches("#composer, #tail *, [data-sends]")) scrolling?.resume();
  const before = latestMessage();
  const awaitPush = elt.matches("#composer, #tail form") && live?.expectChange();
  const hasArrived = () => (elt === composer ? !draft.isUnconfirmed() : latestMessage() > before);
  // A push may replace the button before its answer arrives, and htmx then tells nobody. The request itself remains.
  xhr.addEventListener("loadend", () => {
    if (xhr.status === 409) place.innerHTML = xhr.responseText;
    else if (xhr.status === 0 || xhr.status >= 400) complainOfLoss(place, hasArrived);
    else if (elt.matches("aside [data-sends]")) putAway(elt);
    if (awaitPush && xhr.status === 204) awaitPush();
    else live?.refresh();
  });
});

// The second half of a double click would land on whatever took the button's place: Stop, or the next answer.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("#send, #tail button, #bar [hx-post]")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

// Unlike navigator.clipboard, this also works on a plain-HTTP address, such as a phone's way to a laptop.
function copy(parts) {
  document.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", parts.map((part) => part.innerText.trim()).join("\n\n"));
    event.preventDefault();
  }, { once: true });
  getSelection().selectAllChildren(parts[0]);
  const isCopied = document.execCommand("copy");
  getSelection().removeAllRanges();
  return isCopied;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button || !copy([...button.closest(".message").querySelectorAll(".prose:not(.card *), .shown-table")])) return;
  announcer.textContent = button.dataset.copy;
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), COPIED_MILLISECONDS);
});
