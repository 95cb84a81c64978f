// The link to a match, ready to be copied.
import { button, el, field } from "../core/dom.js";
import { invitation, isLoopback } from "./links.js";

/** @param {string} match */
export function invitationField(match) {
  const input = el("input", { readOnly: true, onfocus: () => input.select() });
  const local = el(
    "small",
    { hidden: true },
    "It works only on this computer. For friends, start the server with ",
    el("code", {}, "--listen 0.0.0.0:1984"),
    " and open it by this computer's address.",
  );
  void invitation(match).then((link) => {
    input.value = link.href;
    local.hidden = !isLoopback(link);
  });
  const copy = button("Copy", async () => {
    input.select();
    // There is no clipboard on plain HTTP; the link is then selected, for the user to copy.
    await navigator.clipboard?.writeText(input.value).then(
      () => (copy.textContent = "Copied"),
      () => {},
    );
  });
  return el("div", "row invitation", field("Send this link to a friend", input), copy, local);
}
