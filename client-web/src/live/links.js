// The page's own addresses. All is after the "#", so the server has one page, and a name is never part of a path.

/** @param {Record<string, string>} where Such as {play: "friday"}. */
export const linkTo = (where) => `#${new URLSearchParams(where)}`;

/** @param {Record<string, string>} where */
export function go(where) {
  location.hash = linkTo(where);
}

/** @type {Promise<string> | undefined} */
let publicUrl;

/** As others reach it. @param {string} fragment */
export async function publicLink(fragment) {
  publicUrl ??= fetch("site.json")
    .then((response) => response.json())
    .then((site) => String(site.publicUrl))
    .catch(() => "");
  return new URL(fragment, (await publicUrl) || location.href);
}

/** The link to send to a friend. @param {string} match */
export const invitation = (match) => publicLink(linkTo({ play: match }));

/** Whether it leads to whichever computer opens it. @param {URL} link */
export const isLoopback = ({ hostname }) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
