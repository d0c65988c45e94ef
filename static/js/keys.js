// A paid form keeps its key until the page that it leads to has been seen. If the response is lost, pressing it again
// after a reload then finds the first request, and is not charged twice.

const stored = (name) => `key:${document.body.dataset.user}:${name}`;

for (const { dataset } of document.querySelectorAll("[data-ends-key]")) localStorage.removeItem(stored(dataset.endsKey));

for (const group of document.querySelectorAll("[data-keeps-key]")) {
  const name = stored(group.dataset.keepsKey);
  for (const input of group.querySelectorAll("[name=key]")) {
    input.value = localStorage.getItem(name) ?? input.value;
    localStorage.setItem(name, input.value);
  }
}
