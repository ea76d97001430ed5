// Finding things on the table, which is replaced whole at every change.
export const currentTable = () => document.querySelector("#table");
export const find = (selector) => currentTable().querySelector(selector);
export const findAll = (selector) => [...currentTable().querySelectorAll(selector)];
export const rowOf = (key) => find(`[data-row="${key}"]`);
export const drawingOf = (row) => row.querySelector(".pieces");
export const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
export const yourTurn = () => Boolean(find(".moves"));
export const dieWith = (face) =>
  document.querySelector(`#help [data-face=${face}] .die`).cloneNode(true);

export function create(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// The Content-Security-Policy forbids style attributes, but allows this.
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, value);
}

// Takes the import() of a script that only adds show. With no connection, play goes on without it.
export const loadLater = (importing) => importing.catch(() => undefined);
