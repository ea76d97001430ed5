// A wild roll: which action is chosen, and so which pictures are shown and which pieces can move.
import { find, findAll } from "./page.js";

const groups = () => findAll("[data-grips]");
export const chosenAction = () => find(".wild [data-action][aria-pressed=true]")?.dataset.action;
export const mustChooseAction = () => Boolean(find(".wild")) && !chosenAction();

// Until an action is chosen, picking a piece up means moving it: a hop, or a dig if it is lying.
export function touchableGroups() {
  if (!find(".wild")) return groups();
  if (chosenAction()) return groups().filter(({ dataset }) => dataset.action === chosenAction());
  return groups().filter(
    ({ dataset }) => dataset.target === "own" && ["HOP", "DIG"].includes(dataset.action),
  );
}

export function chooseAction(action, target) {
  const ofAction = groups().filter(({ dataset }) => dataset.action === action);
  const shown = ofAction.find(({ dataset }) => dataset.target === target) ?? ofAction[0];
  for (const group of groups()) group.classList.toggle("current", group === shown);
  for (const button of findAll(".wild [data-action]")) {
    button.setAttribute("aria-pressed", button.dataset.action === action);
  }
  find(".in-house")?.setAttribute("aria-pressed", shown.dataset.target === "house");
}

// The publisher's rules allow an action on either row, so a sixth button switches between them.
export function pressWildButton(button) {
  const inHouse = find(".in-house")?.getAttribute("aria-pressed") === "true";
  if (button.dataset.action) return chooseAction(button.dataset.action, inHouse ? "house" : "own");
  const target = inHouse ? "own" : "house";
  const possible = groups().filter(({ dataset }) => dataset.target === target);
  const group = possible.find(({ dataset }) => dataset.action === chosenAction()) ?? possible[0];
  chooseAction(group.dataset.action, target);
}
