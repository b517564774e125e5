// Finding and making elements. Whatever comes from the data goes in as text.

const COPIED_MILLISECONDS = 1200;

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typedById(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => typedById(id, HTMLElement);

/** @returns {unknown} what the program put into the page */
export const pageData = () => JSON.parse(byId("data").textContent ?? "");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string | null | false)[]} children of which the empty ones are left out
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Leaves text that is the same alone, so that a selection in it lasts.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export const onClick = (id, action) => byId(id).addEventListener("click", action);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A link that does something on this page. Unlike a button's, its text can be selected.
 * @param {string} label
 * @param {() => void} action
 */
export function makeLink(label, action) {
  const link = make("a", "jump", label);
  Object.assign(link, { href: "#", draggable: false });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    action();
  });
  return link;
}

/** @param {string} name of a symbol in the page */
function icon(name) {
  const svg = /** @type {SVGElement} */ (byId("play").firstElementChild?.cloneNode());
  svg.innerHTML = `<use href="#icon-${name}"/>`;
  return svg;
}

/**
 * @param {string} name of a symbol in the page
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(name, label, action) {
  const button = make("button", "copy", icon(name));
  button.title = button.ariaLabel = label;
  button.addEventListener("click", action);
  return button;
}

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const button = iconButton("copy", label, async () => {
    await navigator.clipboard.writeText(text());
    button.replaceChildren(icon("done"));
    setTimeout(() => button.replaceChildren(icon("copy")), COPIED_MILLISECONDS);
  });
  return button;
}
