// Without this script every graph shows, and a node is a plain link to its chapter.
const dialog = document.querySelector("dialog");

function showView() {
  const views = [...document.querySelectorAll(".graph")];
  const current = views.find((view) => `#${view.id}` === location.hash) ?? views[0];
  for (const view of views) view.hidden = view !== current;
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.ariaCurrent = tab.hash === `#${current.id}` ? "true" : null;
  }
}

for (const tab of document.querySelectorAll(".tabs a")) {
  tab.addEventListener("click", (event) => {
    event.preventDefault();
    history.replaceState(null, "", tab.hash);
    showView();
  });
}

for (const link of document.querySelectorAll(".node a")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const label = link.href.baseVal.split("#")[1];
    for (const result of dialog.querySelectorAll(".result")) result.hidden = result.id !== label;
    dialog.showModal();
  });
}

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
addEventListener("hashchange", showView);
showView();
