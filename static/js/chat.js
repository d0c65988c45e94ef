import { setUpComposer } from "./composer.js";
import { followConversation } from "./live.js";
import { followEnd } from "./scrolling.js";

const problem = document.getElementById("problem");
const announcer = document.getElementById("announcer");
const messages = document.getElementById("messages");

function complain(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  problem.replaceChildren(notice);
}

setUpComposer(document.getElementById("composer"), () => complain(problem.dataset.tooLong));

const scrolling = messages && followEnd(document.getElementById("thread"), document.getElementById("to-end"));
const live = messages && followConversation(messages, (reply) => {
  announcer.textContent = reply.querySelector(".prose")?.innerText ?? "";
});

function showEnd(sender) {
  if (sender.matches("aside form")) sender.reset();
  document.querySelector("aside.open [data-toggle]")?.click();
  scrolling?.resume();
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  // A push may replace the button before its answer arrives, and htmx then tells nobody. The request itself remains.
  const { xhr } = detail;
  const isInPlace = detail.elt.closest(".message, aside");
  const ownNotice = detail.elt.closest("aside")?.querySelector("[data-problems]");
  for (const notice of [problem, ownNotice]) notice?.replaceChildren();
  xhr.addEventListener("loadend", () => {
    if (xhr.status === 409) (ownNotice ?? problem).innerHTML = xhr.responseText;
    else if (xhr.status === 0 || xhr.status >= 400) complain(problem.dataset.offline);
    else if (!isInPlace || detail.elt.matches("[data-sends]")) showEnd(detail.elt);
    live?.refresh();
  });
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  await navigator.clipboard.writeText(button.closest(".message").querySelector(".prose").innerText.trim());
  announcer.textContent = button.dataset.copy;
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1200);
});
