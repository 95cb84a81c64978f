// What a page in one file carries in itself: its engine, and its contents.

/** @param {ReadableStream<BufferSource>} gzipped */
export const gunzip = async (gzipped) =>
  new Uint8Array(await new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());

/** Undefined in a page that came from a server. @param {"engine" | "contents"} id */
export function embedded(id) {
  const base64 = document.getElementById(id)?.textContent;
  if (base64 === undefined) return undefined;
  const binary = atob(base64);
  return gunzip(new Blob([new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at))]).stream());
}
