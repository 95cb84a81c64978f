// The page's own addresses. All is after the "#", so the server has one page, and a name is never part of a path.

/** @param {Record<string, string>} where Such as {play: "friday"}. */
export const linkTo = (where) => `#${new URLSearchParams(where)}`;

/** @param {Record<string, string>} where */
export function go(where) {
  location.hash = linkTo(where);
}

/** @type {Promise<string> | undefined} */
let publicUrl;

/** The link to send to a friend. @param {string} match */
export async function invitation(match) {
  publicUrl ??= fetch("site.json")
    .then((response) => response.json())
    .then((site) => String(site.publicUrl))
    .catch(() => "");
  return new URL(linkTo({ play: match }), (await publicUrl) || location.href);
}

/** Whether it leads to whichever computer opens it. @param {URL} link */
export const isLoopback = ({ hostname }) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
